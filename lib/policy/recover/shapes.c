#include "policy/recover/shapes.h"

#include <string.h>

#include "base/pattern.h"

struct shape {
	const char *printed_by; /* only for the reader of the table */
	struct pattern pattern;
};

/* clang-format off */
#define TICK_OR_CROSS "\\xe2\\x9c[\\x93\\x94\\x97\\x98]"
#define CROSS "(?:\\xc3\\x97|\\xe2\\x9c[\\x95-\\x98])"

/* Matches a leading time stamp, or leading symbols other than a test runner's ticks and crosses. */
static struct pattern ornament = { "^(?:\\[\\d{4}-[\\d:.T-]+Z?\\] | *(?!" TICK_OR_CROSS ")"
	"(?:(?:\\xe2[\\x84-\\xaf].|\\xf0\\x9f..)(?:\\xef\\xb8\\x8f)? +)+)" };

/* Matches a common error label, an HTTP status, or the start of a response body. */
static struct pattern plain_frame = { "^(?:(?:(?:Error(?: code| authenticating)?|ERROR|error|"
	"Unexpected error|Codex error|Rate limited|(?:Api|API|Gaxios)Error|\\[Error\\]):|"
	"\\[ERROR\\]) +|(?:HTTP )?[45]\\d\\d(?::| -)? | +message: ['\"]|(?=\\[?\\{ ?(?:$|"
	"\"(?:error|type\": ?\"\\w*[Ee]rror)\"))|(?=HTTP/[\\d.]+ [45]\\d\\d))+" };

/* Any program might start an error with a cross, or with a few words that end in "error:". */
static struct pattern cross = { "^ ?" CROSS " +" };
static struct pattern label = { "^(?:(?:[A-Za-z][\\w.-]* ){0,3}[\\w.]*(?i:error|failed|exception)"
	"(?: \\(\\w+\\))?: +|\\[[\\w.]+\\] +|(?:HTTP )?[45]\\d\\d(?::| -)? +)+" };

static struct shape own_frames[] = {
{ "claude", { "^(?:  )?API Error(?::| \\() ?" } },
{ "gateways", { "^(?:(?:OpenAI|Anthropic|Gemini|OpenRouter|Bedrock|Azure|Provider|LLM|Model) "
	"(?:(?:CLI )?API |[Ss]treaming |request )?(?:[Ee]rror|failed): |Provider returned error:? |"
	"API error (?=[45]\\d\\d [\\w ]+: \\{)|"
	" *API [Ee]rror: (?=[45]\\d\\d (?:- )?\\{))" } },
{ "copilot", { "^(?:(?: ?" CROSS " )?Model call failed: | ?" CROSS " (?=Sorry, you.*Copilot))" } },
{ "anthropic openai", { "^(?=\\{\"type\": ?\"error\", ?(?:\"status\": ?\\d+, ?)?\"error\": ?\\{\"type\")" } },
{ "codex", { "^(?:stream error: |Reconnecting\\.\\.\\. (?:\\d+/\\d+ \\(|(?=waiting for network))|"
	"(?=unexpected status \\d{3} [A-Z<]|exceeded retry limit, last status|"
	"stream disconnected before completion|Error running remote compact task))" } },
{ "gemini", { "^(?:(?:[A-Z].{0,400}[\\w.:])?\\[API Error: |"
	"An unexpected critical error occurred: ?|Error when talking to Gemini API|"
	"(?=(?:(?:Terminal|Retryable)Quota|_Api|FatalAuthentication)Error: )|"
	"Attempt \\d+ failed(?=.*(?:Retrying with backoff|Retrying after \\d+ms|"
	"Max attempts reached)))" } },
{ "opencode", { "^(?=\\(?AI_(?:APICall|Retry|LoadAPIKey)Error|Provider(?:Auth|ModelNotFound)Error|"
	"Error from provider \\()" } },
{ "aider", { "^(?=litellm\\.(?:exceptions\\.)?\\w*(?:Error|Timeout): )" } },
{ "cursor", { "^(?:(?:ConnectError|\\w\\w?): (?=\\[[a-z_]+\\])|(?:(?:Non)?Retriable|"
	"ActionRequired)Error: )" } },
{ "grok", { "^(?:Internal error: (?=[{\"])|(?=API error \\(status \\d))" } },
};

static struct shape trailers[] = {
{ "all", { "^(?:[ \\t]++(?!" TICK_OR_CROSS "|\\d+ (?:passing|failing|passed|failed))|[]{}\"'<]|"
	"\\[(?![A-Z]+\\])|\\xe2[\\x94\\x95]|https?://|(?:Request URL|Request ID|url|Details?|Reason|"
	"Caused? by|Missing scopes|Failed to connect to api\\.\\S+): )" } },
{ "all", { "^(?:/[a-z-]+ (?:to|for) |(?:Please|Try|Run|See|Visit|Check|Learn more|Contact|Upgrade|"
	"Switch|Press|Set|Use|Get|Did you mean|Available models|For (?:more|details|help)|"
	"To (?:continue|increase|fix|get|keep|use)|You can|Your admin|After \\w+ing|Note|"
	"[\\w ]{1,24}: https?|If (?:this|it|the \\w+) persists|Hint|Tip|Retrying in)\\b"
	"(?!.*\\bI\\b)|\\.$)" } },
{ "http", { "^(?i:(?:x|anthropic|openai|cf|content|retry|request|cache|set)-[\\w-]+|date|server|"
	"connection|vary|via|transfer-encoding|strict-transport-security): " } },
{ "codex", { "^(?:tokens used(?::.*)?|[\\d,.]+|Token usage: .*|Warning: no last agent message.*|"
	"\\d{4}-\\S+Z +(?:ERROR|WARN) codex.*)$" } },
{ "gemini", { "^(?:An unexpected critical error occurred|\\* Quota exceeded|Suggested retry|"
	"Possible quota limitations|Update your environment|\\[STARTUP\\]|Node\\.js v\\d|"
	"Access resets|Your (?:\\w+ )?(?:quota|limit) will reset)" } },
{ "aider", { "^(?:The API provider|There is a problem with the API|Open URL for more|Tokens: |"
	"Token counts below|(?:Input|Output|Total) tokens: |To reduce |- (?:Use|Ask|Break) )" } },
{ "copilot", { "^ ?" CROSS " Execution failed: " } },
{ "cursor", { "^The API key was loaded from" } },
{ "scripts", { "(?i)^\\W?(?:(?:claude code )?process |command )?exit(?:ed with)? (?:code|"
	"status)" } },
};

static struct {
	enum heading heading;
	struct pattern pattern;
} headings[] = {
{ CLI_HEADER, { "^> \\w+ \\xc2\\xb7 \\S+$" } },
{ FILE_SHOWN, { "^(?:\\$ |\\S*sh -lc ['\"]?|\\xe2\\x97\\x8f Bash\\()(?:cat|tail|head|sed|grep|rg|"
	"echo|git show|curl(?!.*https://))\\b" } },
{ QUOTATION, { "(?i)^(?!let me|now |next|i'll|i will).*\\b(?:reads?|says?|prints?|shows?|sees?|"
	"returns?|is|are|was|be|as|like|follows|contains?|message|text|copy|banner|line|example|"
	"fixture|output|string|wording)(?: now)?: *$" } },
{ SENTENCE, { "^(?:codex$|thinking$|\\xe2\\x97\\x8f |(?:I|Now|Next|Let me|The|That|"
	"This)\\b.*[.:]$)" } },
};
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
strip_any(struct shape *shapes, size_t count, const char **text)
{
	for (size_t i = 0; i < count; i++)
		if (strip(&shapes[i].pattern, text))
			return true;
	return false;
}

enum framing
strip_frames(const char **line)
{
	bool plain;

	strip(&ornament, line);
	plain = strip(&plain_frame, line);
	if (strip_any(own_frames, COUNT(own_frames), line))
		return OWN;
	return plain ? PLAIN : BARE;
}

bool
strip_labels(const char **line)
{
	strip(&cross, line);
	return strip(&label, line);
}

bool
has_client_label(const char *line)
{
	static struct pattern client = {
		"^(?:(?:Internal|Execution|Agent|Session|Inference|Completion|Stream|Upstream)"
		"(?: \\w+)? (?:error|failed)|Failed to (?:load|list|fetch) models|"
		"(?:Error|Failed to) (?:stream|generat|get|send)\\w* (?:response|content|completion|"
		"message)|Ran into this error|Error calling \\w+|HTTP response error[^:]{0,40}): |"
		"^(?:Error: )?(?:HTTP [45]\\d\\d\\b(?: [\\w ]+)?:|400:? (?:- )?\\[?\\{)|"
		"^(?:40[123]|429|(?:Error: )?5\\d\\d):? (?:- )?(?:[A-Z][a-z]|\\{)|"
		"^\\[(?:unauthenticated|resource_exhausted|unavailable)\\] "
	};

	strip(&ornament, &line);
	strip(&cross, &line);
	return pattern_matches(&client, line);
}

bool
is_terse(const char *text)
{
	static struct pattern terse = {
		"^(?:[a-z]\\S*(?: \\S+){0,4}|\\S+(?: \\S+){0,2})(?<!\\.)$"
	};

	return pattern_matches(&terse, text);
}

bool
is_preamble(const char *line)
{
	static struct pattern notice = {
		"^(?: {2,}\\S|Loaded cached credentials|YOLO mode is|Reading prompt from|(?i:warning):)"
	};

	return pattern_matches(&notice, line) || pattern_matches(&cross, line) ||
	    is_retry_notice(line) || heading_of(line) == CLI_HEADER || strip_frames(&line) == OWN;
}

bool
is_about_a_tool(const char *line)
{
	static struct pattern tool = {
		"(?i)^(?:\\S+ +)?\\W?warn|^(?:remote|npm|gh|curl|psql|ssh|FAIL\\w*|E)\\b|mcp|\\bhooks?\\b|"
		"\\btool\\b|\\bgit(?:hub|lab)?\\b(?!.*copilot)|daemon|registry|\\.whl\\b|telemetry|"
		"\\bupdates?\\b|password|\\w\\.\\w{1,4}:\\d+[:)]"
	};

	return pattern_matches(&tool, line);
}

bool
is_trailer(const char *line)
{
	strip(&ornament, &line);
	return !*line || strip_any(trailers, COUNT(trailers), &line);
}

bool
is_retry_notice(const char *line)
{
	static struct pattern notice = {
		"(?<!before )\\b[Rr]etrying\\b|^(?:ERROR: )?Reconnecting"
	};

	return pattern_matches(&notice, line);
}

bool
is_rest_of_notice(const char *line)
{
	static struct pattern rest = { "^\\s+(?:at |\\[?\\w+\\]?: )|^\\s*[][{}\"']|\\d+/\\d+\\)$" };

	return pattern_matches(&rest, line);
}

bool
is_broken_phrase(const char *above, const char *line)
{
	static struct pattern dangling = {
		"(?:\\b(?:at|in|on|to|or|and|the|your|resets?|after)|,|\\xc2\\xb7) *$"
	};
	static struct pattern resuming = {
		"^ *(?:limit\\b|\\([A-Z][\\w/+-]+\\)|\\d\\d?(?::\\d\\d)? ?[AaPp][Mm]\\b|[AP]M\\b|UTC\\b|"
		"(?:\\d+ )?(?:day|hour|minute|second)s?\\b)"
	};

	return pattern_matches(&resuming, line) || pattern_matches(&dangling, above);
}

enum heading
heading_of(const char *line)
{
	for (size_t i = 0; i < COUNT(headings); i++)
		if (pattern_matches(&headings[i].pattern, line))
			return headings[i].heading;
	return NO_HEADING;
}
