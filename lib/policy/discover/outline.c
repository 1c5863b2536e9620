#include "policy/discover/outline.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/pattern.h"
#include "base/text.h"
#include "policy/discover/workflow.h"

/* A name is repeated on many lines, so its length is limited.  No clue looks for a longer one. */
enum {
	LONGEST_NAME = 120
};

static void
add_one_line(struct buf *out, const char *text)
{
	for (; *text; text++)
		buf_putc(out, (char)(*text == '\n' ? ';' : *text));
}

static void
add_members(struct buf *out, const char *prefix, const json_t *object)
{
	each_member (key, value, object) {
		auto_free char *name = xformat("%s%s%s", prefix, *prefix ? "." : "", key);

		if (strlen(name) > LONGEST_NAME || strchr(name, '\n'))
			continue;
		if (json_is_object(value)) {
			add_members(out, name, value);
			continue;
		}
		buf_printf(out, "%s: ", name);
		if (json_is_string(value))
			add_one_line(out, json_string_value(value));
		else
			add_json(out, value);
		buf_putc(out, '\n');
	}
}

static void
outline_json(struct buf *out, char *text)
{
	json_auto_t *document = json_loads(text, 0, NULL);

	add_members(out, "", document);
}

/* TOML allows an indented key, whereas in an INI file an indented line continues the last value. */
static void
outline_sections(struct buf *out, char *text, struct pattern *assignment)
{
	static struct pattern heading = { "^\\s*\\[+([\\w.:\"' -]{1,120})\\]+\\s*(?:#.*)?$" };
	struct span section = { "", 0 };
	struct match match;

	for (const char *line; (line = strsep(&text, "\n"));) {
		const char *rest = line + strspn(line, " \t");

		if (*rest == '#' || *rest == ';')
			continue;
		if (pattern_find(&heading, line, strlen(line), &match)) {
			section = match.group[1];
			buf_printf(out, "\n%.*s: ", (int)section.length, section.start);
		} else if (pattern_find(assignment, line, strlen(line), &match)) {
			buf_printf(out, "\n%.*s%s%.*s: %s", (int)section.length, section.start,
			    section.length ? "." : "", (int)match.group[1].length,
			    match.group[1].start, line + match.group[0].length);
		} else {
			buf_printf(out, " %s", rest);
		}
	}
}

static void
outline_toml(struct buf *out, char *text)
{
	static struct pattern assignment = { "^\\s*\"?([\\w.-]+)\"?\\s*=(?!=)\\s*" };

	outline_sections(out, text, &assignment);
}

static void
outline_ini(struct buf *out, char *text)
{
	static struct pattern assignment = { "^([\\w.-]+)\\s*[=:]\\s*" };

	outline_sections(out, text, &assignment);
}

/* Group 1 of `rule` matches the targets.  Each gets a line, and only the last gets the recipe. */
static void
outline_rules(struct buf *out, char *text, struct pattern *rule)
{
	struct match match;

	for (const char *line; (line = strsep(&text, "\n"));) {
		const char *rest = line + strspn(line, " \t");

		if (*rest == '#' || !*rest)
			continue;
		if (pattern_find(rule, line, strlen(line), &match)) {
			auto_free char *targets = span_string(match.group[1]);
			char *others = targets;

			for (const char *target; (target = strsep(&others, " \t"));)
				buf_printf(out, "\n%s:", target);
			buf_puts(out, line + match.group[0].length);
		} else if (rest != line) {
			buf_printf(out, "; %s", rest);
		} else if (starts_with(line + (*line == '-'), "include ")) {
			buf_printf(out, "\n%s", line);
		} else {
			buf_puts(out, "\n#");
		}
	}
}

static void
outline_makefile(struct buf *out, char *text)
{
	static struct pattern rule = {
		"^(?!define )([^\\s:=#][^:=#]*?)\\s*::?+(?!:?=|\\s*(?:export )?\\w+\\s*[:+?]?=)"
	};

	outline_rules(out, text, &rule);
}

/* A recipe with a required parameter cannot be run by its name alone, so it is left out. */
static void
outline_justfile(struct buf *out, char *text)
{
	static struct pattern rule = { "^@?([\\w-]+)(?: +(?:\\*\\$?[\\w-]+(?!=)|[+*]?\\$?[\\w-]+="
				       "(?:\"[^\"]*\"|'[^']*'|[^ :]+)))* *:(?!=)" };

	outline_rules(out, text, &rule);
}

static const struct {
	const char *paths;
	void (*outline)(struct buf *, char *text);
} formats[] = {
	{ ".github/workflows/*", outline_workflow },
	{ "*.json", outline_json },
	{ "*.toml", outline_toml },
	{ "*.ini", outline_ini },
	{ "*.cfg", outline_ini },
	{ "*[Mm]akefile*", outline_makefile },
	{ "*.mk", outline_makefile },
	{ "*[Jj]ustfile", outline_justfile },
};

void
add_outline(struct buf *out, const char *path, const char *bytes, size_t length)
{
	auto_buf struct buf text = { 0 };

	buf_puts(&text, "");
	for (size_t i = bom_length(bytes, length); i < length; i++)
		if (bytes[i] != '\r' && bytes[i] != '\0')
			buf_putc(&text, bytes[i]);
	for (size_t i = 0; i < COUNT(formats); i++)
		if (fnmatch(formats[i].paths, path, 0) == 0) {
			formats[i].outline(out, text.data);
			return;
		}
	buf_add(out, text.data, text.length);
}
