#include "policy/import/import.h"

#include <string.h>

#include "base/document.h"
#include "base/pattern.h"
#include "base/text.h"
#include "policy/import/listing.h"
#include "policy/import/order.h"
#include "policy/import/readers.h"
#include "policy/plan/describe.h"

/* Markdown may start with a bracket too: [![badge](...)](...) */
static bool
is_json(const char *text, const char *name)
{
	static struct pattern opening = { "^\\s*+(?:\\{|\\[\\s*+(?:\\{|\\]\\s*+$))" };
	static struct pattern json_name = { "(?i)\\.(?:json|jsonl|ndjson)$" };
	static struct pattern markdown_name = { "(?i)\\.(?:md|markdown)$" };

	if (pattern_matches(&markdown_name, name))
		return starts_with(text + strspn(text, " \t\n"), "{\"");
	return pattern_matches(&json_name, name) || pattern_matches(&opening, text) ||
	    says_nothing(text);
}

/*
 * Appends the text without its byte order mark and with "\n" for every line end.  Returns the
 * number of the first line that has a NUL or invalid UTF-8, or 0.
 */
static size_t
add_plain(struct buf *plain, const struct buf *text)
{
	const char *bytes = buf_string(text);
	size_t line = 1, bad = 0;

	for (size_t at = bom_length(bytes, text->length), size; at < text->length; at += size) {
		if (!(size = utf8_length(bytes + at, text->length - at)) || !bytes[at]) {
			bad = bad ? bad : line;
			size = 1;
		}
		if (bytes[at] == '\r' && bytes[at + 1] == '\n')
			continue;
		line += bytes[at] == '\n' || bytes[at] == '\r';
		buf_add(plain, bytes[at] == '\r' ? "\n" : bytes + at, size);
	}
	return bad;
}

/* Reads one record a line, as beads stores them.  Returns JSON null if the first is not a bead. */
static json_t *
read_json_lines(const struct buf *text, struct status *status)
{
	json_auto_t *records = json_array();
	size_t line = 1;

	for (size_t at = 0, length; at < text->length; at += length + 1, line++) {
		const char *start = text->data + at, *end = memchr(start, '\n', text->length - at);
		json_error_t error;
		json_t *record;

		length = end ? (size_t)(end - start) : text->length - at;
		if (strspn(start, " \t") == length)
			continue;
		json_array_append_new(records, record = json_loadb(start, length, 0, &error));
		if (!is_bead(json_array_get(records, 0)) && !get_path(records, "0._type"))
			return json_null();
		if (!record) {
			not_json(start, length, &error, status);
			return status_locate(status, "line %zu", line);
		}
		put_number(record, "line", (double)line);
	}
	return json_array_size(records) ? read_beads(records, status) : json_null();
}

static json_t *
read_json(const struct buf *text, struct status *status)
{
	struct status ignored;
	json_auto_t *document = parse_document(buf_string(text), text->length, &ignored);

	if (!document || is_bead(document))
		return read_json_lines(text, status);
	if (is_prd(document))
		return read_prd(document, status);
	if (is_task_master(document))
		return read_task_master(document, text->data, status);
	if (is_bead(json_array_get(document, 0)))
		return read_beads(document, status);
	return is_issue_list(document) ? read_issue_list(document, status) : json_null();
}

/* Returns the first line that starts with an escape code, which would hide its box, or 0. */
static size_t
coloured_line(const char *text)
{
	size_t line = 1;

	for (; text[strspn(text, " \t")] != '\033'; text++, line++)
		if (!(text = strchr(text, '\n')))
			return 0;
	return line;
}

static json_t *
read_listing(const struct buf *text, const char *name, bool by_section, struct status *status)
{
	auto_buf struct buf plain = { 0 };
	size_t bad_line = add_plain(&plain, text);
	json_auto_t *listing = NULL;

	if (is_json(buf_string(&plain), name)) {
		if (by_section)
			return bad_input(status, "--by-section: only Markdown has sections");
		return read_json(&plain, status);
	}
	if (bad_line)
		return bad_input(
		    status, "line %zu: a byte is not UTF-8 text: save it as UTF-8", bad_line);
	if ((bad_line = coloured_line(buf_string(&plain))))
		return bad_input(status,
		    "line %zu: it starts with a terminal's escape code: save it without colours",
		    bad_line);
	if ((listing = read_markdown(buf_string(&plain), by_section, status)) &&
	    !json_array_size(get(listing, "items")))
		return bad_input(status,
		    "no task found: looked for headings such as \"### Task 1: ...\" and check "
		    "boxes such as \"- [ ] ...\" outside code, and for the JSON of a plan, Task "
		    "Master, prd.json, beads or gh issue list");
	return json_incref(listing);
}

/* Each of several commands gets a subshell on its own lines, which contains any `cd` or comment. */
static json_t *
one_command(const json_t *commands)
{
	auto_buf struct buf script = { 0 };

	if (json_array_size(commands) == 1)
		return json_incref(json_array_get(commands, 0));
	buf_puts(&script, "set -e");
	each_item (command, commands)
		buf_printf(&script, "\n(\n%s\n)", json_string_value(command));
	return string_from_buf(&script);
}

static json_t *
task_of(const json_t *item, json_t *listing)
{
	auto_free char *owner = xformat("check of %s", get_string(item, "id"));
	json_t *task = json_object();

	copy_members(task, item, "id title prompt context acceptance paths");
	if (get(item, "checks"))
		put_new(task, "check", one_command(get(item, "checks")));
	each_item (command, get(item, "checks"))
		describe_command(get(listing, "notes"), owner, json_string_value(command));
	copy_members(task, item, "blockedBy after");
	return task;
}

static json_t *
plan_of(json_t *listing, const json_t *items)
{
	json_t *plan = json_object();

	copy_members(plan, listing, "format context");
	each_item (command, get(listing, "gate")) {
		json_array_append_new(get_array(plan, "gate"),
		    json_pack("{so sO}", "name", json_sprintf("validation-%zu", command_index + 1),
			"cmd", command));
		describe_command(get(listing, "notes"), "gate", json_string_value(command));
	}
	each_item (item, items)
		json_array_append_new(get_array(plan, "tasks"), task_of(item, listing));
	return plan;
}

static char *
summary_of(const json_t *listing, const json_t *open)
{
	size_t done = 0, held = 0;
	auto_buf struct buf line = { 0 };

	each_item (item, get(listing, "items")) {
		done += get_flag(item, "done");
		held += !get_flag(item, "done") && get(item, "held");
	}
	buf_printf(&line, "read as %s: %zu open, %zu done", get_string(listing, "format"),
	    json_array_size(open), done);
	if (held)
		buf_printf(&line, ", %zu left out", held);
	return buf_take(&line);
}

json_t *
import_text(const struct buf *text, const char *name, bool by_section, struct status *status)
{
	unsigned long give_ups = pattern_give_ups();
	json_auto_t *listing = read_listing(text, name, by_section, status), *open = NULL;
	auto_free char *summary = NULL;

	if (!listing || json_is_null(listing))
		return json_incref(listing);
	if (pattern_give_ups() != give_ups)
		return bad_input(
		    status, "a line is too long to be read with certainty: shorten it");
	if (!listing_fits(listing, status))
		return NULL;
	items_name(listing);
	if (!(open = items_order(listing, status)))
		return NULL;
	summary = summary_of(listing, open);
	if (!json_array_size(open)) {
		bad_input(status, "nothing to do: %s", summary);
		status->code = EXIT_NO;
		return NULL;
	}
	json_array_insert_new(get(listing, "notes"), 0, string_new(summary));
	return json_pack("{so sO}", "plan", plan_of(listing, open), "notes", get(listing, "notes"));
}
