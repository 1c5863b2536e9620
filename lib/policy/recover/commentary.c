#include "policy/recover/commentary.h"

#include <string.h>

#include "base/text.h"
#include "policy/recover/events.h"

enum {
	LONGEST_CALL = 400
};

static void
add_piece(struct commentary *log, const char *bytes, size_t length)
{
	if (!length)
		return;
	buf_add(&log->text, bytes, length);
	log->mid_line = bytes[length - 1] != '\n';
}

static void
end_line(struct commentary *log)
{
	add_piece(log, "\n", log->mid_line);
}

void
commentary_add_line(struct commentary *log, const char *bytes, size_t length)
{
	end_line(log);
	add_piece(log, bytes, length);
	end_line(log);
}

static void
add_words(struct commentary *log, const json_t *text)
{
	commentary_add_line(log, json_string_value(text), json_string_length(text));
}

static void
add_call(struct commentary *log, const char *tool, const json_t *input)
{
	const char *what = first_string(input, "command file_path filePath pattern path url query");
	auto_buf struct buf whole = { 0 }, line = { 0 };

	if (what)
		buf_puts(&whole, what);
	else if (input)
		add_json(&whole, input);
	buf_printf(&line, "> %.80s: ", tool ? tool : "tool");
	add_printable(
	    &line, buf_string(&whole), whole.length < LONGEST_CALL ? whole.length : LONGEST_CALL);
	if (whole.length > LONGEST_CALL)
		buf_puts(&line, "...");
	commentary_add_line(log, line.data, line.length);
}

static void
add_error(struct commentary *log, const json_t *event)
{
	const char *why = first_string(
	    event, "error.data.message error.message message result errors.0 error.name subtype");
	auto_free char *line = xformat("! %s", why ? why : "it failed");

	commentary_add_line(log, line, strlen(line));
}

static void
add_claude_blocks(struct commentary *log, const json_t *blocks)
{
	each_item (block, blocks) {
		if (member_is(block, "type", "tool_use"))
			add_call(log, get_string(block, "name"), get(block, "input"));
		else
			add_words(log, get(block, "text"));
	}
}

static void
add_codex_item(struct commentary *log, const json_t *item, bool has_ended)
{
	const char *type = get_string(item, "type");

	if (equal(type, "agent_message")) {
		add_words(log, has_ended ? get(item, "text") : NULL);
	} else if (equal(type, "error")) {
		add_error(log, item);
	} else if (equal(type, "file_change")) {
		each_item (change, has_ended ? get(item, "changes") : NULL)
			add_call(log, get_string(change, "kind"), change);
	} else if (!has_ended) {
		add_call(log, equal(type, "command_execution") ? "shell" : type, item);
	}
}

void
commentary_add_event(struct commentary *log, const json_t *event)
{
	const char *type = get_string(event, "type");
	const json_t *part = get(event, "part"),
		     *piece = member_is(event, "role", "assistant") ? get(event, "content")
								    : get(event, "data");

	if (among(type, "error turn.failed") || get_flag(event, "is_error") ||
	    (equal(type, "result") && get(event, "error"))) {
		add_error(log, event);
	} else if (equal(type, "assistant") && !get(event, "error")) {
		add_claude_blocks(log, get_path(event, "message.content"));
	} else if (among(type, "item.started item.completed")) {
		add_codex_item(log, get(event, "item"), equal(type, "item.completed"));
	} else if (equal(type, "tool_use") && part) {
		add_call(log, get_string(part, "tool"), get_path(part, "state.input"));
	} else if (equal(type, "tool_use")) {
		add_call(log, get_string(event, "tool_name"), get(event, "parameters"));
	} else if (equal(type, "tool_call") && member_is(event, "subtype", "started")) {
		each_member (name, call, get(event, "tool_call"))
			add_call(log, name, get(call, "args"));
	} else if (among(type, "message text") && piece) {
		add_piece(log, json_string_value(piece), json_string_length(piece));
	} else if (equal(type, "text")) {
		add_words(log, get(part, "text"));
	} else {
		end_line(log);
	}
}
