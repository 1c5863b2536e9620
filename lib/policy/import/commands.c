#include "policy/import/commands.h"

#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/import/listing.h"
#include "policy/import/stated.h"

/* To the shell, "cd <project-path>" would be a pair of redirections. */
static bool
can_run(json_t *listing, const char *command, size_t index)
{
	static struct pattern placeholder = { "(?:^|[\\s=/])<[A-Za-z][\\w. -]*+(?<! )>" };

	if (!pattern_matches(&placeholder, command))
		return !says_nothing(command);
	listing_note(listing, "line %zu: a command has a placeholder, and is not run", index + 1);
	return false;
}

static bool
is_shell_fence(const struct line *line)
{
	return line->code &&
	    (!*line->language || among(line->language, "sh bash shell zsh console"));
}

static bool
has_open_quote(const char *text)
{
	const char *quote = NULL;

	for (; *text; text++)
		if (*text == '\\' && !starts_with(quote, "'") && text[1])
			text++;
		else if (quote ? *text == *quote : *text == '"' || *text == '\'')
			quote = quote ? NULL : text;
	return quote;
}

/* `set -e` lets "a && b" fail unless it comes last, so such a line is told to stop too. */
static json_t *
stopping_script(const struct buf *lines)
{
	static struct pattern both = { "(?m)^(?![ \\t]*+(?:if|elif|while|until|for|case) )"
				       "(?=.*&&)[^#\\n]++(?<![\\s|&({;])$" };
	auto_buf struct buf script = { 0 };

	buf_puts(&script, "set -e");
	pattern_replace(&both, lines->data, lines->length,
	    strstr(lines->data, "<<") ? "$0" : "$0 || exit", &script);
	return string_from_buf(&script);
}

/*
 * An array with a command for each line, or with one script where a line leans on another.
 * In a transcript only the lines with a prompt are commands.
 */
static json_t *
fence_commands(const char *code)
{
	static struct pattern prompt = { "(?m)^ *+\\$ " }, wrap = { "[ \\t]*+\\\\\\n[ \\t]*+" };
	static struct pattern leans = {
		"^(?:(?:export|source|\\.|set|unset|umask|pushd|trap|for|if|"
		"while|until|case) |cd(?: [^&]*+)?$|\\w++=(?:\\S*+$|[$\"'`]))|"
		"<<|[|&({]$"
	};
	bool is_transcript = pattern_matches(&prompt, code), is_script = false;
	auto_buf struct buf joined = { 0 }, script = { 0 };
	json_auto_t *commands = json_array();
	char *rest, *line;

	pattern_replace(&wrap, code, strlen(code), " ", &joined);
	for (rest = joined.data; (line = strsep(&rest, "\n"));) {
		const char *command = line + strspn(line, " \t");

		if (is_transcript && !starts_with(command, "$ "))
			continue;
		command += is_transcript ? 2 : 0;
		buf_printf(&script, "\n%s", is_transcript ? command : line);
		if (!*command || *command == '#')
			continue;
		is_script =
		    is_script || pattern_matches(&leans, command) || has_open_quote(command);
		push_string(commands, command);
	}
	if (!is_script || json_array_size(commands) < 2)
		return json_incref(commands);
	while (script.data[script.length - 1] == '\n')
		buf_resize(&script, script.length - 1);
	return json_pack("[o]", stopping_script(&script));
}

/* A check is judged by its exit code, so one that is meant to fail is none. */
static bool
is_meant_to_fail(const struct line *line)
{
	static struct pattern expected = { LABEL("expect(?:ed)?") };
	static struct pattern failure = { "(?i)^\\W*+fails?\\b|non-?zero|no match|"
					  "\\bexits?(?: with)?(?: code| status)?[ :=`]++[1-9]" };

	return pattern_matches(&failure, after_label(&expected, line));
}

static bool
ends_acceptance(const struct line *line)
{
	static struct pattern other_label = { "(?i)^\\*\\*(?!run\\b|expect)" };

	return line->kind == LINE_HEADING || line->box ||
	    (line->kind != LINE_CODE && !line->depth && pattern_matches(&other_label, line->text));
}

/* Adds the commands of the "Run:" at this line, if it is one: in a span, or in the fence below. */
static void
read_run(json_t *commands, const struct line *line, const struct line *end)
{
	static struct pattern run = { LABEL("run") };
	const char *text = after_label(&run, line);
	auto_free char *command = text && *text == '`' ? only_code_span(text) : NULL;

	if (command)
		push_string(commands, command);
	if (!text || *text)
		return;
	while (++line < end && line->kind == LINE_BLANK)
		continue;
	if (line < end && is_shell_fence(line)) {
		json_auto_t *fenced = fence_commands(line->code);

		json_array_extend(commands, fenced);
	}
}

void
read_check(json_t *listing, json_t *item, const struct outline *outline, size_t first, size_t end)
{
	static struct pattern label = { LABEL("acceptance(?: check| \\([^()]*check[^()]*+\\))?") };
	json_auto_t *commands = json_array();
	size_t at = first, start;

	while (at < end && !after_label(&label, &outline->lines[at]))
		at++;
	for (start = at++; at < end && !ends_acceptance(&outline->lines[at]); at++) {
		read_run(commands, &outline->lines[at], &outline->lines[end]);
		if (json_array_size(commands) && is_meant_to_fail(&outline->lines[at])) {
			listing_note(listing,
			    "line %zu: a command is meant to fail, and is no check", at + 1);
			return;
		}
	}
	each_item (command, commands)
		if (can_run(listing, json_string_value(command), start))
			json_array_append(get_array(item, "checks"), command);
}

/* "`make test`", "Tests: `make test`" or "`make test` — why", but not "See `docs/ci.md`". */
static char *
listed_command(const struct line *line)
{
	static struct pattern command = { "^(?:[^`:]{1,40}+:[*_]*+ *+|[Rr]un )?`" };

	if (line->kind != LINE_ITEM || line->box || line->depth ||
	    !pattern_matches(&command, line->text))
		return NULL;
	return only_code_span(line->text);
}

void
read_gate(json_t *listing, const struct outline *outline, size_t first, size_t end)
{
	for (size_t at = first; at < end; at++) {
		const struct line *line = &outline->lines[at];
		json_auto_t *commands = is_shell_fence(line) && !holds_box(line->code)
		    ? fence_commands(line->code)
		    : json_array();
		auto_free char *listed = listed_command(line);

		if (listed)
			push_string(commands, listed);
		else if (line->kind == LINE_ITEM && !line->depth && strchr(line->text, '`'))
			listing_note(
			    listing, "line %zu is not plainly one command, and is not run", at + 1);
		each_item (command, commands)
			if (can_run(listing, json_string_value(command), at))
				json_array_append(get_array(listing, "gate"), command);
	}
}
