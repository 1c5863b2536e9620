#include "policy/recover/closing.h"

#include <ctype.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/recover/phrases.h"
#include "policy/recover/reset.h"
#include "policy/recover/screen.h"

enum {
	/* No error has more lines than this at the margin, stack traces and bodies apart. */
	MOST_PLAIN_LINES = 40,
	LONGEST_ERROR = 16 * 1024,
	NARROWEST_WRAP = 40,
};

/* clang-format off */
/* A time stamp, or a symbol that is not a test runner's tick or cross. */
static struct pattern ornament = { "^(?:\\[\\d{4}-[\\d:.T-]+Z?\\] | *(?!\\xe2\\x9c[\\x93\\x94\\x97\\x98])"
	"(?:(?:\\xe2[\\x84-\\xaf].|\\xf0\\x9f..)(?:\\xef\\xb8\\x8f)? +)+)" };

/* How any program starts an error. */
static struct pattern plain_frame = { "^(?:(?:(?:Error|ERROR|error|Unexpected error|Codex error|"
	"\\[Error\\]):|\\[ERROR\\]) +|[45]\\d\\d (?:- )?| +message: ['\"]|"
	"(?=\\[?\\{ ?(?:$|\"(?:error|type\": ?\"\\w*error)\"))|(?=HTTP/[\\d.]+ [45]\\d\\d))+" };

/* How only an agent's CLI starts one. */
static struct frame {
	const char *printed_by;
	struct pattern pattern;
} own_frames[] = {
	{ "claude", { "^ {0,2}API Error(?::| \\() ?" } },
	{ "codex", { "^(?:stream error: |Reconnecting\\.\\.\\. (?:\\d+/\\d+ \\()?|"
		"(?=unexpected status \\d{3} |exceeded retry limit, last status|"
		"stream disconnected before completion|Error running remote compact task))" } },
	{ "gemini", { "^(?:\\[API Error: |An unexpected critical error occurred: ?|"
		"Error when talking to Gemini API|Attempt \\d+ failed(?=.*(?:Retrying|Max attempts))|"
		"(?=(?:Terminal|Retryable)QuotaError: |_ApiError: ))" } },
	{ "opencode", { "^(?=\\(?AI_(?:APICall|Retry|LoadAPIKey)Error|Provider\\w+Error: )" } },
	{ "aider", { "^(?=litellm\\.(?:exceptions\\.)?\\w+(?:Error|Timeout)?: )" } },
	{ "cursor", { "^(?:ConnectError|(?:Non)?RetriableError|ActionRequiredError): " } },
	{ "grok", { "^(?:Internal error: (?=[{\"])|(?=API error \\(status \\d))" } },
};

/* What follows an error without being more work. */
static struct frame trailers[] = {
	{ "all", { "^(?:[ \\t]|[][{}\"'<]|\\xe2[\\x94\\x95]|https?://|(?:Request URL|Request ID|url): )" } },
	{ "all", { "^(?:/[a-z-]+ to |(?:Please|Try|Run|See|Visit|Check|Learn more|Contact|Upgrade|Switch|"
		"Press|Set|Use|Get|Did you mean|Available models|For (?:more|details|help)|To (?:continue|"
		"increase|fix)|If (?:this|it|the \\w+) persists|Hint|Tip|Retrying in)\\b(?!.*\\bI\\b))" } },
	{ "http", { "^(?i:(?:x|anthropic|openai|cf|content|retry|request|cache|set)-[\\w-]+|date|server|"
		"connection|vary|via|transfer-encoding|strict-transport-security): " } },
	{ "codex", { "^(?:tokens used(?::.*)?|[\\d,.]+|Token usage: .*|Warning: no last agent message.*|"
		"\\d{4}-\\S+Z +(?:ERROR|WARN) codex.*)$" } },
	{ "gemini", { "^(?:An unexpected critical error occurred|\\* Quota exceeded|Suggested retry|"
		"Update your environment|\\[STARTUP\\]|Node\\.js v\\d|Access resets|Your (?:\\w+ )?(?:quota|limit) "
		"will reset)" } },
	{ "aider", { "^(?:The API provider|There is a problem with the API|Open URL for more|Tokens: |"
		"(?:Input|Output|Total) tokens: |To reduce |- (?:Use|Ask|Break) )" } },
	{ "cursor", { "^The API key was loaded from" } },
	{ "supervisors", { "(?i)^\\W?(?:(?:process|command|claude code process) )?exit(?:ed with)? (?:code|status)" } },
};

/* A line after which an error is a quotation, or a command's output. */
static struct pattern introduction = { "(?i)^(?:```|\\$ (?:cat|tail|head|grep|curl|echo) |"
	".* (?:succeeded|exited -?\\d+) in [\\d.]+m?s:$|(?!let me|now |next|i'll|i will)"
	".*\\b(?:reads?|says?|prints?|shows?|sees?|returns?|is|are|was|be|as|like|follows|contains?|"
	"message|text|copy|banner|line|example|fixture|output|string|wording)(?: now)?: *$)" };
/* clang-format on */

/* Moves past the pattern if the text starts with it. */
static bool
strip(struct pattern *pattern, const char **text)
{
	struct match match;

	if (!pattern_find(pattern, *text, strlen(*text), &match))
		return false;
	*text += match.group[0].length;
	return true;
}

static bool
strip_any(struct frame *frames, size_t count, const char **text)
{
	for (size_t i = 0; i < count; i++)
		if (strip(&frames[i].pattern, text))
			return true;
	return false;
}

enum framing {
	BARE,
	PLAIN,
	OWN,
};

/* Moves past all that comes before an error's own words. */
static enum framing
strip_frames(const char **text)
{
	bool plain;

	strip(&ornament, text);
	plain = strip(&plain_frame, text);
	if (strip_any(own_frames, COUNT(own_frames), text))
		return OWN;
	return plain ? PLAIN : BARE;
}

static const char *
class_by_user(const struct reader *reader, const char *text)
{
	each_item (rule, reader->patterns) {
		struct pattern pattern = { get_string(rule, "pattern") };
		bool fits = pattern_matches(&pattern, text);

		pattern_release(&pattern);
		if (fits)
			return get_string(rule, "failureClass");
	}
	return NULL;
}

static bool
leaves_bracket_open(const struct buf *text)
{
	long depth = 0;

	for (size_t i = 0; i < text->length; i++)
		depth += (text->data[i] == '{' || text->data[i] == '[') -
		    (text->data[i] == '}' || text->data[i] == ']');
	return depth > 0;
}

/* Whether `line` carries on a sentence or a body that `above` broke off. */
static bool
is_wrapped(const struct buf *so_far, const char *above, const char *line)
{
	size_t length = strlen(above);
	const char *words = line + strspn(line, " ");

	if (length < NARROWEST_WRAP || strip_frames(&words) == OWN)
		return false;
	if (above[length - 1] == ' ')
		return true;
	if (leaves_bracket_open(so_far))
		return !ends_with(above, "...");
	return !strchr(".!]})", above[length - 1]) && !strchr("$#>+-=`", *line) &&
	    (!isupper((unsigned char)*words) || words > line || strchr(",", above[length - 1]) ||
		starts_with(line, "AM") || starts_with(line, "PM"));
}

static void
add_line(struct buf *error, const char *line, char separator)
{
	while (error->length && error->data[error->length - 1] == ' ')
		buf_resize(error, error->length - 1);
	if (error->length)
		buf_putc(error, separator);
	buf_puts(error, error->length ? line + strspn(line, " \t") : line);
}

/* Joins the lines from `first` on, undoing wraps.  False if one is no part of an error. */
static bool
join_error(const struct screen *screen, size_t first, struct buf *error)
{
	add_line(error, screen->lines[first], '\n');
	for (size_t i = first + 1; i < screen->count; i++) {
		const char *line = screen->lines[i], *words = line;
		bool wrapped = is_wrapped(error, screen->lines[i - 1], line);

		strip(&ornament, &words);
		if (!wrapped && !strip_any(trailers, COUNT(trailers), &words))
			return false;
		if (error->length < LONGEST_ERROR && !starts_with(line, "    at "))
			add_line(error, line, wrapped ? ' ' : '\n');
	}
	return true;
}

static char *
on_one_line(const char *text)
{
	char *flat = xstrndup(text, strnlen(text, LONGEST_ERROR));

	for (char *at = flat; (at = strchr(at, '\n'));)
		*at = ' ';
	return flat;
}

/* `error` starts after its frames, and `line` is the line that it starts on. */
static const char *
class_of(const char *line, const char *error, enum framing framing, long long http_status)
{
	auto_free char *head = xstrndup(error, strcspn(error, "\n")), *flat = on_one_line(error);
	const char *class = class_of_banner(head);

	if (!class)
		class = class_of_banner(line);
	if (class || framing == BARE)
		return class;
	return framing == OWN ? class_of_own_error(flat, http_status)
			      : class_of_provider_words(flat);
}

/* Reads the error that starts on this line, if one does and nothing else follows it. */
static void
read_from(const struct reader *reader, const struct screen *screen, size_t first,
    enum origin origin, struct fault *fault)
{
	const char *line = screen->lines[first], *words = line, *body;
	const char *class = class_by_user(reader, line);
	enum framing framing = strip_frames(&words);
	auto_buf struct buf error = { 0 };

	if (!join_error(screen, first, &error) ||
	    (first && pattern_matches(&introduction, screen->lines[first - 1])))
		return;
	/* Codex also echoes what its tools print, but never with its own capitals. */
	if (framing == PLAIN && origin == COMPLAINT &&
	    starts_with(
		line, starts_with(screen->lines[0], "OpenAI Codex") ? "ERROR: " : "Error: "))
		framing = OWN;
	body = error.data;
	strip_frames(&body);
	if (!class)
		class = class_of(words, body, framing, 0);
	if (!class || (fault->class && !equal(class, fault->class)))
		return;
	if (!fault->class)
		buf_add(&fault->evidence, error.data, strcspn(error.data, "\n"));
	fault->class = class;
	if (!fault->reset)
		fault->reset = reset_time(error.data, reader->present);
}

/* Reads upwards, and on past the line that decides: a report around it may hold the reset. */
void
read_closing_error(const struct reader *reader, const char *bytes, size_t length,
    enum origin origin, struct fault *fault)
{
	auto_screen struct screen screen = { 0 };
	size_t plain = 0;

	screen_fill(&screen, bytes, length);
	if (origin == ANSWER) {
		if (screen.count && screen.is_whole)
			read_from(reader, &screen, 0, origin, fault);
		return;
	}
	for (size_t i = screen.count; i-- && plain < MOST_PLAIN_LINES && !fault->reset;) {
		read_from(reader, &screen, i, origin, fault);
		plain += !isspace((unsigned char)*screen.lines[i]);
	}
}

void
read_reported_error(const struct reader *reader, const char *message, const char *detail,
    long long http_status, struct fault *fault)
{
	auto_screen struct screen screen = { 0 };
	auto_buf struct buf error = { 0 };
	const char *body;

	screen_fill(&screen, message, strnlen(message, LONGEST_ERROR));
	for (size_t i = 0; i < screen.count; i++)
		add_line(&error, screen.lines[i], '\n');
	buf_puts(&fault->evidence, buf_string(&error));
	add_line(&error, detail, '\n');
	body = buf_string(&error);
	strip_frames(&body);
	if (!(fault->class = class_by_user(reader, buf_string(&fault->evidence))))
		fault->class = class_of("", body, OWN, http_status);
	fault->reset = reset_time(buf_string(&error), reader->present);
}
