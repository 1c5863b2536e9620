#include "policy/recover/events.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/instant.h"
#include "base/pattern.h"
#include "base/text.h"
#include "policy/recover/usage.h"

const char *
first_string(const json_t *object, const char *paths)
{
	const char *found = NULL;

	for (char *path; !found && (path = next_word(&paths)); free(path))
		found = json_string_value(get_path(object, path));
	return found;
}

static void
clear_failure(struct ending *ending)
{
	ending->failed = ending->finished = ending->was_refused = false;
	ending->http_status = 0;
	ending->reset = 0;
	buf_release(&ending->error);
	buf_release(&ending->detail);
}

static void
fail(struct ending *ending, const char *error)
{
	ending->failed = true;
	buf_release(&ending->error);
	buf_puts(&ending->error, error ? error : "");
}

/* Keeps the members in the word list `names`, which may say more than the error's message. */
static void
add_detail(struct ending *ending, const json_t *object, const char *names)
{
	json_auto_t *kept = json_object();

	copy_members(kept, object, names);
	each_member (name, value, kept) {
		if (json_is_string(value))
			buf_puts(&ending->detail, json_string_value(value));
		else
			add_json(&ending->detail, value);
		buf_putc(&ending->detail, '\n');
	}
}

static void
add_text(struct buf *message, const json_t *text)
{
	if (json_is_string(text))
		buf_add(message, json_string_value(text), json_string_length(text));
}

static void
set_message(struct ending *ending, const json_t *text)
{
	clear_failure(ending);
	buf_release(&ending->message);
	add_text(&ending->message, text);
}

/* Another turn may follow a result, for example when a background task has ended. */
static void
turn_began(struct ending *ending, const json_t *event)
{
	if (member_is(event, "subtype", "init") || member_is(event, "type", "step_start"))
		ending->finished = false;
}

static void
claude_assistant(struct ending *ending, const json_t *event)
{
	if (get(event, "parent_tool_use_id"))
		return;
	if (!get(event, "error")) {
		set_message(ending, get_path(event, "message.content.0.text"));
		return;
	}
	fail(ending, first_string(event, "message.content.0.text"));
	buf_release(&ending->detail);
	add_detail(ending, event, "error");
	ending->http_status = get_integer(event, "api_error_status", 0);
}

/* Successful calls report their limits too, and a rejected call may continue on paid overage. */
static void
claude_limit(struct ending *ending, const json_t *event)
{
	const json_t *limit = get(event, "rate_limit_info");

	if (!member_is(limit, "status", "rejected") ||
	    (get_flag(limit, "isUsingOverage") && !member_is(limit, "overageStatus", "rejected")))
		return;
	clear_failure(ending);
	fail(ending, "rate_limit_event: rejected");
	ending->was_refused = true;
	ending->reset = get_instant(limit, "resetsAt", get_instant(limit, "resets_at", 0));
}

/* Claude Code, Cursor and Grok print this event.  A failure may have the subtype "success". */
static void
claude_result(struct ending *ending, const json_t *event)
{
	const char *error = get_string_or(event, "result", first_string(event, "errors.0"));

	if (get_flag(event, "is_error") || starts_with(get_string(event, "subtype"), "error")) {
		if (error || !ending->failed)
			fail(ending, error ? error : get_string(event, "subtype"));
		add_detail(ending, event, "api_error api_error_type");
		if (member_is(event, "terminal_reason", "prompt_too_long"))
			add_detail(ending, event, "terminal_reason");
		ending->http_status = get_integer(event, "api_error_status", 0);
	} else if (get(event, "structured_output")) {
		set_message(ending, NULL);
		add_json(&ending->message, get(event, "structured_output"));
	} else {
		set_message(ending, get(event, "result"));
	}
	ending->finished = true;
}

static void
codex_item(struct ending *ending, const json_t *event)
{
	const json_t *item = get(event, "item");

	if (member_is(item, "type", "agent_message"))
		set_message(ending, get(item, "text"));
	else if (!member_is(item, "type", "error"))
		clear_failure(ending);
}

static void
succeeded(struct ending *ending, const json_t *event)
{
	(void)event;
	clear_failure(ending);
	ending->finished = true;
}

/* Most responses have headers named "ratelimit" whatever went wrong, so only a few are kept. */
static void
note_headers(struct ending *ending, const json_t *headers)
{
	each_member (name, value, headers)
		if (starts_with(name, "retry-after") && json_is_string(value))
			buf_printf(&ending->detail, "%s: %s\n", name, json_string_value(value));
	if (member_is(headers, "anthropic-ratelimit-unified-status", "rejected"))
		ending->reset = get_instant(headers, "anthropic-ratelimit-unified-reset", 0);
}

/* Each CLI puts the error's message in a different member. */
static void
any_error(struct ending *ending, const json_t *event)
{
	const json_t *error = get(event, "error"), *data = get(error, "data");

	if (member_is(event, "severity", "warning"))
		return;
	clear_failure(ending);
	fail(ending,
	    first_string(event, "error.data.message error.message message error error.name"));
	add_detail(ending, data ? error : event, data ? "name" : "error");
	add_detail(ending, data, "responseBody");
	note_headers(ending, get(data, "responseHeaders"));
	ending->http_status = get_integer(data, "statusCode", get_integer(error, "code", 0));
	if (ending->http_status < 400 || ending->http_status > 599)
		ending->http_status = 0;
	/* Codex prints the same "error" event for errors that it goes on to retry. */
	ending->finished = !member_is(event, "type", "error") || get(event, "sessionID");
}

static void
gemini_message(struct ending *ending, const json_t *event)
{
	if (!member_is(event, "role", "assistant"))
		return;
	clear_failure(ending);
	add_text(&ending->message, get(event, "content"));
}

static void
gemini_result(struct ending *ending, const json_t *event)
{
	if (!member_is(event, "status", "error"))
		clear_failure(ending);
	else if (get(event, "error") || !ending->failed)
		any_error(ending, event);
	ending->finished = true;
}

/* Text that came before a tool call was not the final message. */
static void
gemini_tool(struct ending *ending, const json_t *event)
{
	(void)event;
	set_message(ending, NULL);
}

/* Gemini and Grok can report a whole call as one object. */
static void
summary(struct ending *ending, const json_t *event)
{
	set_message(ending, get(event, get(event, "response") ? "response" : "text"));
	succeeded(ending, event);
	if (get(event, "error"))
		any_error(ending, event);
}

static void
opencode_text(struct ending *ending, const json_t *event)
{
	set_message(ending, get_path(event, "part.text"));
}

static void
opencode_step(struct ending *ending, const json_t *event)
{
	if (member_is(get(event, "part"), "reason", "stop"))
		ending->finished = true;
}

static void
grok_text(struct ending *ending, const json_t *event)
{
	clear_failure(ending);
	add_text(&ending->message, get(event, "data"));
}

/* An event is recognised by its members as well as its type, since an answer may be JSON too. */
static const struct kind {
	const char *printed_by; /* only for the reader of the table */
	const char *type;       /* NULL matches any type */
	const char *members;    /* a word list of the dotted paths that it must have */
	void (*fold)(struct ending *, const json_t *event);
} kinds[] = {
	{ "claude", "system", "subtype", turn_began },
	{ "claude", "user", "message", NULL },
	{ "claude", "stream_event", "event", NULL },
	{ "claude", "assistant", "message", claude_assistant },
	{ "claude", "rate_limit_event", "rate_limit_info", claude_limit },
	{ "claude cursor grok", "result", "is_error", claude_result },
	{ "claude cursor grok", "result", "subtype", claude_result },
	{ "codex", "thread.started", "type", NULL },
	{ "codex", "turn.started", "type", NULL },
	{ "codex", "item.started", "item", codex_item },
	{ "codex", "item.updated", "item", NULL },
	{ "codex", "item.completed", "item", codex_item },
	{ "codex", "turn.completed", "type", succeeded },
	{ "codex", "turn.failed", "error", any_error },
	{ "codex gemini grok", "error", "message", any_error },
	{ "gemini", "init", "session_id", NULL },
	{ "gemini", "message", "role", gemini_message },
	{ "gemini", "tool_use", "tool_name", gemini_tool },
	{ "gemini", "tool_result", "tool_id", NULL },
	{ "gemini", "result", "status", gemini_result },
	{ "gemini", "", "stats.models response", summary },
	{ "gemini", "", "session_id response", summary },
	{ "gemini", "", "session_id error.message", summary },
	{ "opencode", "step_start", "part", turn_began },
	{ "opencode", "tool_use", "part", NULL },
	{ "opencode", "text", "part", opencode_text },
	{ "opencode", "step_finish", "part", opencode_step },
	{ "opencode", "error", "error.name", any_error },
	{ "cursor", "thinking", "subtype", NULL },
	{ "cursor", "tool_call", "subtype", NULL },
	{ "grok", "thought", "data", NULL },
	{ "grok", "text", "data", grok_text },
	{ "grok", "end", "stopReason", succeeded },
	{ "grok", "", "stopReason text", summary },
	{ "claude", NULL, "type session_id uuid", NULL },
};

static bool
is_of_kind(const json_t *event, const struct kind *kind)
{
	const char *paths = kind->members;
	bool fits = !kind->type || equal(kind->type, get_string_or(event, "type", ""));

	for (char *path; fits && (path = next_word(&paths)); free(path))
		fits = get_path(event, path);
	return fits;
}

bool
ending_add(struct ending *ending, const json_t *event)
{
	bool known = false;

	each_item (item, event)
		known |= ending_add(ending, item);
	for (const struct kind *kind = kinds; kind < kinds + COUNT(kinds); kind++)
		if (is_of_kind(event, kind)) {
			if (!ending->usage)
				ending->usage = json_object();
			usage_add(ending->usage, event);
			if (kind->fold)
				kind->fold(ending, event);
			return true;
		}
	return known;
}

/* Returns the end of the line, or the closing brace if a pretty-printed object starts here. */
static const char *
value_end(const char *at, const char *end)
{
	const char *newline = memchr(at, '\n', (size_t)(end - at));
	bool laid_out = newline && *at == '{' && newline - at <= 2;

	while (laid_out && newline && end - newline > 1 && newline[1] == ' ')
		newline = memchr(newline + 1, '\n', (size_t)(end - newline - 1));
	if (laid_out && newline && end - newline > 1 && newline[1] == '}')
		return newline + 2;
	return newline ? newline : end;
}

/* JavaScript can write two things that Jansson refuses: a lone surrogate and a huge integer. */
json_t *
event_parse(const char *at, size_t length)
{
	static struct pattern half = { "\\\\(?:u(?i:d[89ab]..\\\\ud[c-f])|\\\\)(*SKIP)(*FAIL)|"
				       "\\\\u(?i:d[89a-f][0-9a-f]{2})" };
	auto_buf struct buf valid = { 0 }, whole = { 0 };
	json_t *event;

	if (length < 2 || (*at != '{' && memcmp(at, "[{", 2) != 0))
		return NULL;
	if ((event = json_loadb(at, length, JSON_ALLOW_NUL, NULL)))
		return event;
	add_utf8(&valid, at, length);
	pattern_replace(&half, valid.data, valid.length, "\xef\xbf\xbd", &whole);
	return json_loadb(whole.data, whole.length, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
}

bool
read_events(const char *bytes, size_t length, struct ending *ending)
{
	const char *end = bytes + length, *next;
	size_t events = 0, others = 0;
	bool starts_in_event = false, ends_in_event = false;

	for (const char *at = bytes + bom_length(bytes, length); at < end; at = next) {
		json_auto_t *event = NULL;

		next = at + 1;
		if (isspace((unsigned char)*at) && (next == end || *at == '\n' || *at == '\r'))
			continue;
		next = value_end(at, end);
		event = event_parse(at, (size_t)(next - at));
		ends_in_event = event && ending_add(ending, event);
		starts_in_event = starts_in_event || (ends_in_event && !others);
		events += ends_in_event;
		others += !ends_in_event;
	}
	ending->amid_text = events == 1 && others;
	/*
	 * Standard error may be mixed in with the events.  If no event ended the call, more
	 * of the text has to consist of events for it to count as a stream.
	 */
	if ((ending->finished || ending->was_refused) && (starts_in_event || ends_in_event))
		return true;
	if (events > 1 ? ends_in_event || events >= others : events && !others)
		return true;
	ending_release(ending);
	return false;
}

void
ending_release(struct ending *ending)
{
	clear_failure(ending);
	buf_release(&ending->message);
	json_decref(ending->usage);
	*ending = (struct ending){ 0 };
}
