#include "policy/import/commands.h"

#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/import/listing.h"
#include "policy/import/stated.h"

static struct pattern expected = { LABEL("expect(?:ed)?(?: output| result)?") };

static void
note_not_run(json_t *listing, size_t index)
{
	listing_note(listing, "line %zu is not plainly one command, and is not run", index + 1);
}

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

/* `set -e` ignores a failure of `a` in "a && b", so such a line gets "|| exit". */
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
 * Returns an array with one command for each line, or with a single script if the lines
 * depend on each other.  In a transcript only the lines with a "$ " prompt are commands.
 */
static json_t *
fence_commands(const char *code)
{
	static struct pattern prompt = { "(?m)^ *+\\$ " }, wrap = { "[ \\t]*+\\\\\\n[ \\t]*+" };
	static struct pattern needs_other_lines = {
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
		is_script = is_script || pattern_matches(&needs_other_lines, command) ||
		    has_open_quote(command);
		push_string(commands, command);
	}
	if (!is_script || json_array_size(commands) < 2)
		return json_incref(commands);
	while (script.data[script.length - 1] == '\n')
		buf_resize(&script, script.length - 1);
	return json_pack("[o]", stopping_script(&script));
}

/* A check has to exit 0, so a command that is expected to fail cannot be used as one. */
static bool
is_meant_to_fail(const struct line *line)
{
	static struct pattern failure = { "(?i)^\\W*+fails?\\b|non-?zero|no match|"
					  "\\bexits?(?: with)?(?: code| status)?[ :=`]++[1-9]" };

	/* A search that is expected to find nothing exits with a failure too. */
	static struct pattern silence = {
		"(?i)^(?!\\W*+pass|.*\\bexits?(?: with)?(?: code| status)?[ :=`]++0).*"
		"\\b(?:(?:no|zero|0) (?:output|results?|hits|lines|matches|occurrences)|nothing|empty)\\b"
	};
	const char *text = after_label(&expected, line);

	return pattern_matches(&failure, text) || pattern_matches(&silence, text);
}

static bool
ends_acceptance(const struct line *line)
{
	static struct pattern other_label = { "(?i)^\\*\\*(?!run\\b|expect)" };

	return line->kind == LINE_HEADING || line->box ||
	    (line->kind != LINE_CODE && !line->depth && pattern_matches(&other_label, line->text));
}

/* Words after a command, as in "`pytest` in the backend", may change what it means. */
static bool
is_bare_span(const char *text, const struct line *line, const struct line *end)
{
	static struct pattern span = {
		"^`.*`(?: \\(?(?:from|in|at) the (?:repo|repository|project) root\\)?)?\\.?$"
	};
	static struct pattern label = { LABEL("[\\w ]++") };

	return pattern_matches(&span, text) &&
	    (++line == end || line->kind != LINE_TEXT || !line->continues ||
		after_label(&label, line));
}

/*
 * Adds the commands of a "Run:" line, from its own text or from the fence below it.  Returns
 * false if it is unclear what to run.
 */
static bool
read_run(json_t *commands, const char *text, const struct line *line, const struct line *end)
{
	auto_free char *command = is_bare_span(text, line, end) ? only_code_span(text) : NULL;
	json_auto_t *fenced = NULL;

	if (command)
		push_string(commands, command);
	if (*text)
		return command;
	while (++line < end && line->kind == LINE_BLANK)
		continue;
	return line < end && is_shell_fence(line) &&
	    !json_array_extend(commands, fenced = fence_commands(line->code));
}

void
read_check(json_t *listing, json_t *item, const struct outline *outline, size_t first, size_t end)
{
	static struct pattern label = { LABEL("acceptance(?: check| \\([^()]*check[^()]*+\\))?") };
	static struct pattern run = { LABEL("run") };
	const struct line *lines = outline->lines;
	json_auto_t *commands = json_array();
	size_t at = first, start, settled = 0;
	bool has_run = false, has_code;

	while (at < end && !after_label(&label, &lines[at]))
		at++;
	has_code = at < end && strchr(lines[at].text, '`');
	for (start = at++; at < end && !ends_acceptance(&lines[at]); at++) {
		const char *text = after_label(&run, &lines[at]);

		has_run = has_run || text;
		has_code = has_code || strchr(lines[at].text, '`');
		if (text && !read_run(commands, text, &lines[at], &lines[end]))
			note_not_run(listing, at);
		/* An "Expected:" line applies to the commands since the previous such line. */
		if (json_array_size(commands) > settled && is_meant_to_fail(&lines[at])) {
			listing_note(listing,
			    "line %zu: a command may be meant to fail, and is no check", at + 1);
			while (json_array_size(commands) > settled)
				json_array_remove(commands, json_array_size(commands) - 1);
		}
		if (after_label(&expected, &lines[at]))
			settled = json_array_size(commands);
	}
	if (has_code && !has_run && !get_flag(item, "done"))
		listing_note(listing,
		    "line %zu: its task has no check, since no \"Run:\" line follows", start + 1);
	each_item (command, commands)
		if (can_run(listing, json_string_value(command), start))
			json_array_append(get_array(item, "checks"), command);
}

/* Whether these words, above or before a command, suggest that it should not simply be run. */
static bool
advises_against(const char *words)
{
	static struct pattern against = { "(?i)^[^`]*(?:n't\\b|\\b(?:not|never|avoid|output|prints|"
					  "expect\\w*+|example|optional\\w*+|manual\\w*+|"
					  "directory|folder)\\b)" };

	return pattern_matches(&against, words);
}

/* Accepts "`make test`", "Tests: `make test`" and "`make test` — why", but not "See `ci.md`". */
static char *
listed_command(const struct line *line)
{
	static struct pattern command = {
		"^(?:[^`:]{1,40}+:[*_]*+ *+|[Rr]un )?`.*`(?:\\.?$| *+(?:[-:(#]|—|–|→))"
	};

	if (line->kind != LINE_ITEM || line->box || line->depth ||
	    !pattern_matches(&command, line->text) || advises_against(line->text))
		return NULL;
	return only_code_span(line->text);
}

/*
 * A fence may hold output instead of commands, so the line above has to say that it is to be
 * run.
 */
static bool
introduces(const struct line *above, const struct line *fence)
{
	static struct pattern asks_to_run = {
		"(?i)\\b(?:run|execute|(?:must|should|to) pass)\\b|"
		"^\\W*+(?:tests?|lint|build|format|type.?check)\\W*+$"
	};

	if (above->kind == LINE_HEADING)
		return true;
	if (above->kind == LINE_CODE || strchr(above->text, '`'))
		return *fence->language;
	return pattern_matches(&asks_to_run, above->text) && !advises_against(above->text);
}

void
read_gate(json_t *listing, const struct outline *outline, size_t first, size_t end)
{
	const struct line *above = &outline->lines[first - 1];
	bool advised_against = advises_against(above->text), whole_section = advised_against;

	for (size_t at = first; at < end; at++) {
		const struct line *line = &outline->lines[at];
		bool is_fence = is_shell_fence(line) && !holds_box(line->code);
		auto_free char *listed = advised_against ? NULL : listed_command(line);
		json_auto_t *commands = json_array();

		if (listed) {
			push_string(commands, listed);
		} else if (is_fence && !advised_against && introduces(above, line)) {
			json_decref(commands);
			commands = fence_commands(line->code);
		} else if (is_fence ||
		    (line->kind == LINE_ITEM && !line->depth && strchr(line->text, '`'))) {
			note_not_run(listing, at);
		}
		each_item (command, commands)
			if (can_run(listing, json_string_value(command), at))
				json_array_append(get_array(listing, "gate"), command);
		if (line->kind == LINE_TEXT && !line->depth)
			advised_against = whole_section || advises_against(line->text) ||
			    (advised_against && line->continues);
		above = line->kind == LINE_BLANK ? above : line;
	}
}
