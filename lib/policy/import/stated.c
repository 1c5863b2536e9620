#include "policy/import/stated.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/import/listing.h"
#include "policy/manifest/scope.h"

#define KEY "(?:[A-Z]{1,8}+-?)?\\d++(?:\\.\\d++)*+[a-z]?"
#define WORD "(?i:tasks?|iterations?) ++#?"
#define REMARK "(?: *+\\((?:[^()]++|\\([^()]*+\\))*+\\))?"

/* Moves past a match at the start of the text. */
static bool
take(struct pattern *pattern, const char **text, const char *end, struct match *match)
{
	if (!pattern_find(pattern, *text, (size_t)(end - *text), match))
		return false;
	*text = match->group[0].start + match->group[0].length;
	return true;
}

const char *
after_label(struct pattern *label, const struct line *line)
{
	const char *text = line->text;
	struct match match;

	if (line->kind != LINE_TEXT && line->kind != LINE_ITEM)
		return NULL;
	return take(label, &text, text + strlen(text), &match) ? text : NULL;
}

/*
 * "depends on 3 things" and "depends on UTF-8" name no task.  Without the word, a key has to be
 * like T012, or of the same kind as the item's own, and a mere number has to end its phrase.
 */
static bool
is_reference(const char *key, const char *own, const char *rest)
{
	static struct pattern phrase_end = { "^ *+(?:$|[-,;.()+&/]|—|–|and\\b)" };
	size_t letters = strcspn(key, "0123456789");

	if (letters == 1 && *key == 'T')
		return true;
	return own && strcspn(own, "0123456789") == letters && !strncmp(key, own, letters) &&
	    (letters || strchr(key, '.') ||
		pattern_find(&phrase_end, rest, strnlen(rest, 80), NULL));
}

/* Reads references up to the first thing that is none, and returns where that is. */
static const char *
read_references(json_t *item, const char *text, const char *end, size_t number, bool reversed)
{
	static struct pattern reference = {
		"^[*`\\[]*+(" WORD ")?(" KEY "|(?<= )[A-Z])(?!\\w)[*`\\]]*+"
		"(?:(?:-|–|\\.\\.\\.?| ++(?:to|through) ++)(?:" WORD ")?(" KEY ")(?!\\w))?"
	};
	static struct pattern joint = { "^" REMARK " *+(?:[,;] *+(?:and |& )?|[+&/]|and ) *+" };
	bool worded = false;
	struct match match;

	while (take(&reference, &text, end, &match)) {
		auto_free char *key = span_string(match.group[2]),
			       *last = span_string(match.group[3]);
		json_t *need;

		worded = worded || match.group[1].start;
		if (!match.group[1].start &&
		    !is_reference(key, worded ? "1" : get_string(item, "key"), text))
			break;
		need = item_need(item, key, number);
		put_string(need, "last", last);
		put_flag(need, "reversed", reversed);
		if (!take(&joint, &text, end, &match))
			break;
	}
	return text;
}

bool
read_labelled_needs(json_t *item, const struct line *line, size_t number)
{
	static struct pattern needs = { LABEL(
	    "blocked by|depends(?: on)?|dependencies|prerequisites?") };
	static struct pattern blocks = { LABEL("blocks") };
	const char *needed = after_label(&needs, line);
	const char *text = needed ? needed : after_label(&blocks, line);

	if (text)
		read_references(item, text, text + strlen(text), number, !needed);
	return text;
}

void
read_needs_in_prose(json_t *item, const struct line *line, size_t number)
{
	static struct pattern lead = {
		"(?i)(?<!not |longer )\\b(?:depends(?: only)? on:?|depends:|blocked by:?) ++"
	};
	const char *text = line->text, *end = text + strlen(text);
	struct match match;

	while (
	    line->kind != LINE_CODE && line->kind != LINE_BLANK && take(&lead, &text, end, &match))
		text = read_references(item, text, end, number, false);
}

char *
certain_path(const char *listed)
{
	static struct pattern path = {
		"^([^\\s{}<>*?$~|:#\\\\]++)(?::L?\\d[\\d,L -]*+|#L\\d++(?:-L?\\d++)?)?$"
	};
	auto_free char *name = NULL;
	struct match match;

	if (strlen(listed) >= PATH_MAX || !pattern_find(&path, listed, strlen(listed), &match))
		return NULL;
	name = span_string(match.group[1]);
	if (strstr(name, "...") || strstr(name, "…") || ends_with(name, "()") || *name == '@')
		return NULL;
	return path_normalised(name);
}

/* In "`src/a.js`, `b.js`" the second may or may not be in src. */
static bool
may_be_sibling(const char *path, const char *before)
{
	return before && strchr(before, '/') && !strchr(path, '/') &&
	    equal(strrchr(path, '.'), strrchr(before, '.'));
}

/* A line such as "Modify: `a.c:12-40`, `a.h` — why".  False if anything else may be a file. */
static bool
read_listed(json_t *paths, const char *text)
{
	static struct pattern verb = { "^[*_]*+[A-Za-z][A-Za-z /()]{0,40}+[*_]*+:?[*_]*+ *+(?=`)" };
	static struct pattern listed = { "^`([^`]++)`(?::\\d[\\d-]*+)?" REMARK };
	static struct pattern joint = { "^ *+(?:, *+(?:and )?|[+&;]|and |to |→|->) *+(?=`)" };
	static struct pattern remark = { "^(?: *+[.,;]?$|(?: *+(?:—|–)| ++--? |: )"
					 "(?!.*(?:[,;]| and) `[^`]*/[^`]*+`))" };
	const char *end = text + strlen(text), *before = NULL;
	struct match match;

	take(&verb, &text, end, &match);
	do {
		auto_free char *name = NULL, *path = NULL;

		if (!take(&listed, &text, end, &match) ||
		    !(path = certain_path(name = span_string(match.group[1]))) ||
		    may_be_sibling(path, before))
			return false;
		push_string(paths, path);
		before = json_string_value(json_array_get(paths, json_array_size(paths) - 1));
	} while (take(&joint, &text, end, &match));
	return pattern_matches(&remark, text);
}

/* The item's line with those that it wraps onto. */
static bool
read_list_item(json_t *paths, const struct outline *outline, size_t at)
{
	auto_buf struct buf text = { 0 };
	int depth = outline->lines[at].depth;

	buf_puts(&text, outline->lines[at].text);
	while (++at < outline->count && outline->lines[at].kind == LINE_TEXT &&
	    outline->lines[at].depth > depth)
		buf_printf(&text, " %s", outline->lines[at].text);
	return read_listed(paths, buf_string(&text));
}

/* Returns the index of the first line that is uncertain, or `end`. */
static size_t
read_list(json_t *paths, const struct outline *outline, size_t label, size_t end)
{
	static struct pattern file = { "^(?:\\W*+\\w++\\W*?:[*_]*+ *+)?`[^`(]*[/.][^`(]*+`" };
	const struct line *lines = outline->lines;
	int depth = lines[label].depth + (lines[label].kind == LINE_ITEM);

	for (size_t at = label + 1; at < end; at++) {
		if (lines[at].kind == LINE_BLANK ||
		    (lines[at].depth > depth && lines[at].kind != LINE_ITEM))
			continue;
		if (lines[at].kind != LINE_ITEM || lines[at].box || lines[at].depth < depth)
			break;
		/* Under a file there are remarks, unless they are more files. */
		if (lines[at].depth > depth ? pattern_matches(&file, lines[at].text)
					    : !read_list_item(paths, outline, at))
			return at;
	}
	return end;
}

void
read_files(json_t *listing, json_t *item, const struct outline *outline, size_t first, size_t end)
{
	static struct pattern label = { LABEL("files") }, none = { "(?i)^no(?:ne)?\\b" };
	int depth = outline->lines[first].depth + (outline->lines[first].kind == LINE_ITEM);
	json_auto_t *paths = json_array();

	for (size_t at = first; at < end; at++) {
		const char *text = after_label(&label, &outline->lines[at]);
		size_t uncertain;

		if (!text || outline->lines[at].depth != depth)
			continue;
		uncertain =
		    *text && !read_listed(paths, text) ? at : read_list(paths, outline, at, end);
		if (uncertain == end)
			continue;
		if (!get_flag(item, "done") &&
		    !pattern_matches(&none, *text ? text : outline->lines[uncertain].text))
			listing_note(listing,
			    "line %zu does not name its files with certainty, so its task has "
			    "no scope",
			    uncertain + 1);
		return;
	}
	if (json_array_size(paths))
		put(item, "paths", paths);
}
