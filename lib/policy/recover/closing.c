#include "policy/recover/closing.h"

#include <ctype.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/recover/class.h"
#include "policy/recover/phrases.h"
#include "policy/recover/reset.h"
#include "policy/recover/screen.h"
#include "policy/recover/sentences.h"
#include "policy/recover/shapes.h"

enum {
	/* An error has at most this many unindented lines.  Traces and bodies are indented. */
	MOST_PLAIN_LINES = 40,
	LONGEST_ERROR = 16 * 1024,
	NARROWEST_WRAP = 40,
	LONGEST_LISTING = 20,
	MOST_LINES_AFTER_ERROR = 2,
};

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

/* Returns how many more brackets the line opens than it closes. */
static long
brackets_in(const char *line)
{
	long depth = 0;

	for (; *line; line++)
		depth += (*line == '{' || *line == '[') - (*line == '}' || *line == ']');
	return depth;
}

/* Whether `line` continues a sentence or a response body that was wrapped after `above`. */
static bool
is_wrapped(const char *above, const char *line, bool in_body)
{
	size_t length = strlen(above);
	const char *words = line;

	if (strip_frames(&words) == OWN)
		return false;
	if (is_broken_phrase(above, line))
		return true;
	if (length < NARROWEST_WRAP)
		return false;
	if (above[length - 1] == ' ' || (in_body && !ends_with(above, "...")))
		return true;
	return !strchr(".!]})", above[length - 1]) && !strchr("$#>+-=`", *line) &&
	    !isupper((unsigned char)*line);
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

/* Joins and unwraps the lines from `first` on.  Returns false if any cannot be part of an error. */
static bool
join_error(const struct screen *screen, size_t first, struct buf *error)
{
	bool retrying = false, in_page = false;
	long depth = 0;

	add_line(error, screen->lines[first], '\n');
	for (size_t i = first + 1; i < screen->count; i++) {
		const char *line = screen->lines[i], *above = screen->lines[i - 1];
		bool wrapped;

		depth += brackets_in(above);
		retrying = retrying || is_retry_notice(above);
		in_page = (in_page || strstr(above, "<html")) && !strstr(above, "</html>");
		wrapped = is_wrapped(above, line, depth > 0);
		if (retrying ? !is_rest_of_notice(line) : !(wrapped || in_page || is_trailer(line)))
			return false;
		if (error->length < LONGEST_ERROR && !starts_with(line, "    at "))
			add_line(error, line, wrapped ? ' ' : '\n');
	}
	return true;
}

/* Whether the lines above show that this one is a quotation, or a file being printed. */
static bool
is_quoted(const struct screen *screen, size_t line)
{
	bool fenced = false;

	for (size_t i = 0; i < line; i++)
		fenced ^= starts_with(screen->lines[i], "```");
	if (fenced && starts_with(screen->lines[line - 1], "```"))
		return true;
	/* Codex's own errors come straight after a command's output. */
	if (starts_with(screen->lines[line], "ERROR: "))
		return false;
	for (size_t i = line; i-- && line - i <= LONGEST_LISTING;) {
		enum heading heading = heading_of(screen->lines[i]);

		if (heading != NO_HEADING)
			return heading == FILE_SHOWN || (heading == QUOTATION && i + 1 == line);
	}
	return false;
}

/*
 * Returns the label with which the CLI itself would start an error on this line, or NULL if
 * the line is within the output of a tool.
 */
static const char *
own_label(const struct screen *screen, size_t line)
{
	bool is_codex = false, in_command = false;

	for (size_t i = 0; i < line; i++) {
		is_codex = is_codex || starts_with(screen->lines[i], "OpenAI Codex");
		if (among(screen->lines[i], "exec codex"))
			in_command = equal(screen->lines[i], "exec");
	}
	return in_command ? NULL : (is_codex ? "ERROR: " : "Error: ");
}

static bool
has_own_label(const struct screen *screen, size_t line, enum origin origin)
{
	const char *text = screen->lines[line], *above = line ? screen->lines[line - 1] : "";
	const char *label = own_label(screen, line);

	/* Codex prints its last error twice. */
	if (starts_with(text, "ERROR: ") && equal(text, above))
		return true;
	return (origin == COMPLAINT || heading_of(above) == CLI_HEADER) && label &&
	    starts_with(text, label);
}

/* This cheap test spares most lines the full reading.  A banner may be wrapped over two lines. */
static bool
starts_banner(const struct screen *screen, size_t line, const char *words)
{
	auto_free char *two = NULL;

	if (!isupper((unsigned char)*words) && !isdigit((unsigned char)*words))
		return false;
	if (class_of_banner(words))
		return true;
	if (line + 1 == screen->count)
		return false;
	two = xformat(
	    "%.200s %.200s", words, screen->lines[line + 1] + strspn(screen->lines[line + 1], " "));
	return class_of_banner(two);
}

static char *
on_one_line(const char *text)
{
	char *flat = xstrndup(text, strnlen(text, LONGEST_ERROR));

	for (char *at = flat; (at = strchr(at, '\n'));)
		*at = ' ';
	return flat;
}

/* `error` is the joined text without its frames, and `line` is its first line on the screen. */
static const char *
class_of(const char *line, const char *error, enum framing framing, long long http_status)
{
	auto_free char *head = xstrndup(error, strcspn(error, "\n")), *flat = on_one_line(error);
	const char *class = class_of_banner(head);

	if (!class)
		class = class_of_banner(line);
	if (class || framing == BARE)
		return class;
	if (framing == PLAIN)
		return class_of_provider_words(flat);
	class = class_of_own_error(flat, http_status);
	return class ? class : class_of_sentence(error);
}

/* An MCP server's bad key, or a failed test about keys, is no reason to stop the work. */
static bool
is_false_stop(const struct reader *reader, const char *class, const char *error)
{
	static struct pattern of_another = {
		"^[^\\n]*?(?:\\bMCP\\b|\\bAssertion(?:Error|Failed))"
	};

	return among(class, PERMANENT_CLASSES) && pattern_matches(&of_another, error) &&
	    !class_by_user(reader, error);
}

static void
note_error(const struct reader *reader, const char *class, const char *error, struct fault *fault)
{
	if (!class || (fault->class && !equal(class, fault->class)) ||
	    is_false_stop(reader, class, error))
		return;
	if (!fault->class)
		buf_add(&fault->evidence, error, strcspn(error, "\n"));
	fault->class = class;
	if (!fault->reset)
		fault->reset = reset_time(error, reader->present);
}

/* Reads the error that starts on line `first`, if there is one and nothing else follows it. */
static void
read_from(const struct reader *reader, const struct screen *screen, size_t first,
    enum origin origin, struct fault *fault)
{
	const char *line = screen->lines[first], *words = line, *body;
	const char *class = class_by_user(reader, line);
	enum framing framing = strip_frames(&words);
	auto_buf struct buf error = { 0 };

	if ((!class && framing == BARE && !starts_banner(screen, first, words)) ||
	    !join_error(screen, first, &error) || is_quoted(screen, first))
		return;
	if (framing == PLAIN && has_own_label(screen, first, origin))
		framing = OWN;
	body = error.data;
	strip_frames(&body);
	if (!class)
		class = class_of(words, body, framing, 0);
	note_error(reader, class, error.data, fault);
}

static const char *
class_of_whole(const char *complaint)
{
	auto_free char *flat = on_one_line(complaint);

	return class_of_complaint(flat);
}

/* If no work was printed above a line, it can be neither an agent's prose nor a tool's output. */
static void
read_lone_error(
    const struct reader *reader, const struct screen *screen, size_t first, struct fault *fault)
{
	auto_buf struct buf error = { 0 };
	auto_free char *flat = NULL;
	const char *line = screen->lines[first], *words, *class;
	bool labelled, is_own;

	if (starts_with(line, "  ") || !join_error(screen, first, &error))
		return;
	words = error.data;
	labelled = strip_frames(&words) != BARE;
	labelled = strip_labels(&words) || labelled;
	flat = on_one_line(words);
	is_own = has_client_label(line) || (reader->gave_up && (labelled || is_terse(flat)));
	if (!(class = labelled ? class_of_provider_words(flat) : class_of_provider_sentence(flat)))
		class = class_of_sentence(words);
	if (!class && is_own && !is_about_a_tool(line))
		class = class_of_whole(error.data);
	if (!class && has_client_label(line) && equal(class_of_own_error(line, 0), "bad_request"))
		class = "bad_request";
	note_error(reader, class, error.data, fault);
}

static void
read_lone_errors(const struct reader *reader, const struct screen *screen, struct fault *fault)
{
	size_t last = 0;

	while (
	    last + 1 < screen->count && last < MOST_PLAIN_LINES && is_preamble(screen->lines[last]))
		last++;
	for (size_t i = last + 1; screen->count && screen->is_whole && i-- && !fault->class;)
		read_lone_error(reader, screen, i, fault);
}

/*
 * A CLI may print a few more lines after its error.  Such an error is less certain, so it is
 * not given a permanent class.
 */
static void
read_last_lines(const struct reader *reader, const struct screen *screen, struct fault *fault)
{
	size_t plain = 0;

	/* Codex labels all its errors, and echoes the prompt and the agent on standard error. */
	if (!equal(own_label(screen, screen->count), "Error: "))
		return;
	for (size_t i = screen->count; i-- && plain <= MOST_LINES_AFTER_ERROR && !fault->class;) {
		const char *line = screen->lines[i], *words = line, *class;
		auto_buf struct buf error = { 0 };
		bool closes;

		if (is_trailer(line) && strip_frames(&words) == BARE && !strip_labels(&words))
			continue;
		plain++;
		closes = join_error(screen, i, &error);
		if (is_quoted(screen, i) || (!closes && is_retry_notice(line)))
			return;
		if (is_about_a_tool(line))
			continue;
		words = error.data;
		strip_frames(&words);
		strip_labels(&words);
		if (!(class = class_of_whole(error.data)))
			class = class_of_sentence(words);
		if (closes || !among(class, PERMANENT_CLASSES))
			note_error(reader, class, error.data, fault);
	}
}

/*
 * The search runs upwards and continues past the line that gives the class, because an
 * enclosing report may give the reset time.
 */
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
	if (!fault->class)
		read_lone_errors(reader, &screen, fault);
	if (!fault->class && origin == COMPLAINT)
		read_last_lines(reader, &screen, fault);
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
