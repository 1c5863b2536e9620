#include "policy/discover/evidence.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/discover/ecosystem.h"
#include "policy/discover/outline.h"

/* The most files that one pattern in a clue stands for. */
enum {
	MOST_FILES = 64
};

struct surveyor {
	const struct tree *tree;
	json_t *outlines; /* by path, so that each file is read once */
};

/* Looks up one word of a condition: {name}, {name=value} or a path. */
static const json_t *
finding(const json_t *found, const char *word)
{
	const char *sign = strchr(word, '=');
	auto_free char *name = sign ? xformat("%.*s}", (int)(sign - word), word) : NULL;
	auto_free char *value = sign ? xstrndup(sign + 1, strcspn(sign + 1, "}")) : NULL;

	if (!sign)
		return get(found, word);
	return member_is(get(found, name), "value", value) ? get(found, name) : NULL;
}

bool
evidence_holds(const json_t *found, const char *condition, const json_t **source)
{
	auto_free char *copy = xstrdup(condition);
	char *terms = *copy ? copy : NULL;

	*source = NULL;
	for (char *term; (term = strsep(&terms, " "));) {
		bool negated = *term == '!';
		const json_t *first = NULL;

		term += negated;
		for (const char *word; !first && (word = strsep(&term, "|"));)
			first = finding(found, word);
		if (negated == (first != NULL))
			return false;
		if (!*source)
			*source = first;
	}
	return true;
}

static size_t
depth_of(const char *path)
{
	size_t depth = 0;

	for (; *path; path++)
		depth += *path == '/';
	return depth;
}

static json_t *
paths_like(const struct tree *tree, const char *glob, size_t most)
{
	bool anywhere = starts_with(glob, "**/");
	json_t *matches = json_array();

	if (!strpbrk(glob, "*[")) {
		if (get(tree->paths, glob))
			push_string(matches, glob);
		return matches;
	}
	each_member (path, present, tree->paths) {
		if (json_array_size(matches) == most ||
		    (!anywhere && depth_of(path) > depth_of(glob)))
			return matches;
		if (anywhere ? fnmatch(glob + 3, basename(path), 0) == 0
			     : fnmatch(glob, path, FNM_PATHNAME | FNM_PERIOD) == 0)
			push_string(matches, path);
	}
	return matches;
}

static void
note_paths(const struct tree *tree, const char *condition, json_t *found)
{
	auto_free char *copy = xstrdup(condition);
	char *words = copy;

	for (const char *word; (word = strsep(&words, " |!"));) {
		json_auto_t *matches = *word && *word != '{' ? paths_like(tree, word, 1) : NULL;

		if (json_array_size(matches))
			put_new(found, word, json_pack("{sO}", "file", json_array_get(matches, 0)));
	}
}

static json_t *
files_of(const struct tree *tree, const struct clue *clue)
{
	auto_free char *copy = xstrdup(clue->files);
	json_t *files = json_array();
	char *terms = copy;

	for (char *term; (term = strsep(&terms, " "));) {
		size_t before = json_array_size(files);

		while (term && json_array_size(files) == before) {
			json_auto_t *matches = paths_like(tree, strsep(&term, "|"), MOST_FILES);

			json_array_extend(files, matches);
		}
	}
	return files;
}

static const json_t *
outline_of(const struct surveyor *surveyor, const char *path)
{
	auto_buf struct buf text = { 0 }, outline = { 0 };

	if (!get(surveyor->outlines, path)) {
		surveyor->tree->read(surveyor->tree, path, &text);
		add_outline(&outline, path, buf_string(&text), text.length);
		put_new(surveyor->outlines, path, string_from_buf(&outline));
	}
	return get(surveyor->outlines, path);
}

/* A path may become part of a command, so a path that a shell would misread gives no value. */
static json_t *
value_of(const struct match *match, const char *path)
{
	static struct pattern plain = { "^[\\w.][\\w./+-]*\\z" };
	auto_free char *captured = span_string(match->group[1]);

	return string_new(captured ? captured : pattern_matches(&plain, path) ? path : NULL);
}

static void
note_clue(const struct surveyor *surveyor, const struct clue *clue, json_t *found)
{
	auto_free char *name = xformat("{%s}", clue->name);
	auto_free char *source = xformat("(?m)%s", clue->pattern);
	json_auto_t *files = get(found, name) ? NULL : files_of(surveyor->tree, clue);
	struct pattern pattern = { source };
	struct match match;

	each_item (file, files) {
		const char *path = json_string_value(file);
		const json_t *text = outline_of(surveyor, path);

		if (pattern_find(
			&pattern, json_string_value(text), json_string_length(text), &match)) {
			put_new(found, name,
			    json_pack("{sO so}", "file", file, "value", value_of(&match, path)));
			break;
		}
	}
	pattern_release(&pattern);
}

static long long
count_files(const struct tree *tree, const char *extensions)
{
	long long count = 0;

	each_member (path, present, tree->paths) {
		const char *dot = strrchr(path, '.');

		count += dot && dot[1] && among(dot + 1, extensions);
	}
	return count;
}

static json_t *
survey_ecosystem(const struct surveyor *surveyor, const struct ecosystem *ecosystem)
{
	json_auto_t *found = json_object();
	const json_t *source;

	note_paths(surveyor->tree, ecosystem->when, found);
	if (!evidence_holds(found, ecosystem->when, &source))
		return NULL;
	for (const struct clue *clue = ecosystem->clues; clue->name; clue++)
		note_clue(surveyor, clue, found);
	for (const struct rule *rule = ecosystem->rules; rule->name; rule++)
		note_paths(surveyor->tree, rule->when, found);
	if (!json_object_size(found))
		return NULL;
	return json_pack(
	    "{sI sO}", "files", count_files(surveyor->tree, ecosystem->extensions), "found", found);
}

json_t *
evidence_survey(const struct tree *tree)
{
	json_auto_t *outlines = json_object();
	struct surveyor surveyor = { tree, outlines };
	json_t *survey = json_object();

	for (const struct ecosystem *ecosystem = ecosystems; ecosystem->name; ecosystem++) {
		json_t *part = survey_ecosystem(&surveyor, ecosystem);

		if (part)
			put_new(survey, ecosystem->name, part);
	}
	return survey;
}
