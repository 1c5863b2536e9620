#include "policy/import/stated.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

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

static bool
ends_phrase(const char *rest)
{
	static struct pattern phrase_end = { "^ *+(?:$|[-,;:.()+&/]|—|–|and\\b)" };

	return pattern_find(&phrase_end, rest, strnlen(rest, 80), NULL);
}

/*
 * "depends on 3 things" and "depends on UTF-8" name no task.  Without the word "task", a key
 * has to look like T012 or like the item's own key, and a bare number has to end its phrase.
 */
static bool
is_reference(const char *key, const char *own, const char *rest)
{
	size_t letters = strcspn(key, "0123456789");

	if (letters == 1 && *key == 'T')
		return true;
	return own && strcspn(own, "0123456789") == letters && !strncmp(key, own, letters) &&
	    (letters || strchr(key, '.') || ends_phrase(rest));
}

/* Reads references until the text holds something else, and returns the end of the last one. */
static const char *
read_references(json_t *item, const char *text, const char *end, size_t number, bool reversed)
{
	static struct pattern reference = {
		"^[*`\\[]*+(?:(" WORD ")|(#))?(" KEY "|(?<= )[A-Z])(?!\\w)[*`\\]]*+"
		"(?:(?:-|–|\\.\\.\\.?| ++(?:to|through) ++)(?:" WORD "|#)?(" KEY ")(?!\\w))?"
	};
	static struct pattern joint = { "^" REMARK " *+(?:[,;] *+(?:and |& )?|[+&/]|and ) *+" };
	const char *own = get_string_or(item, "key", get_string(item, "number")), *read = text;
	bool worded = false;
	struct match match;

	while (take(&reference, &text, end, &match)) {
		auto_free char *key = span_string(match.group[3]),
			       *last = span_string(match.group[4]);
		json_t *need;

		worded = worded || match.group[1].start;
		if (!match.group[1].start && !is_reference(key, worded ? "1" : own, text))
			break;
		need = item_need(item, key, number);
		put_string(need, "last", last);
		put_flag(need, "reversed", reversed);
		/* "#12" may be an issue, and "3.11 being dropped" a version. */
		if (!worded && isdigit((unsigned char)*key) &&
		    (match.group[2].start || !get(item, "key") || !ends_phrase(text)))
			put_flag(need, "doubtful", true);
		read = text;
		if (!take(&joint, &text, end, &match))
			break;
	}
	return read;
}

/*
 * The text is certain if it says "none", or if it is a list of references that is followed at
 * most by a remark with no references in it.
 */
static bool
read_certain_needs(json_t *item, const char *text, size_t number, bool reversed)
{
	static struct pattern none = { "(?i)^\\W*+(?:$|(?:none|nothing|n/a|no)\\b"
				       "(?!.*\\b(?:but|except|other than)\\b))" };
	static struct pattern remark = { "^(?!.*(?:" WORD "|#|\\bT)\\d)" REMARK
					 "[*_ ]*+(?:$|[.:]|—|–|--? )" };
	const char *rest = read_references(item, text, text + strlen(text), number, reversed);

	return pattern_matches(rest == text ? &none : &remark, rest);
}

bool
read_labelled_needs(
    json_t *listing, json_t *item, const struct outline *outline, size_t label, size_t end)
{
	static struct pattern needs = { LABEL(
	    "blocked by|depends(?: on)?|dependencies|prerequisites?") };
	static struct pattern blocks = { LABEL("blocks") };
	static struct pattern runs_on = { "^(?:and |" WORD "\\d|[#T]\\d)" };
	const struct line *lines = outline->lines;
	const char *needed = after_label(&needs, &lines[label]);
	const char *text = needed ? needed : after_label(&blocks, &lines[label]);
	int depth = lines[label].depth + (lines[label].kind == LINE_ITEM);
	bool certain = text && *text && read_certain_needs(item, text, label + 1, !needed);

	if (!text)
		return false;
	if (label + 1 < end && lines[label + 1].kind == LINE_TEXT &&
	    pattern_matches(&runs_on, lines[label + 1].text))
		certain = false;
	/* A label with nothing after it has a list below. */
	for (size_t at = label + 1; !*text && at < end; at++) {
		if (lines[at].kind == LINE_BLANK || lines[at].depth > depth)
			continue;
		if (lines[at].kind != LINE_ITEM || lines[at].box || lines[at].depth < depth ||
		    !(certain = read_certain_needs(item, lines[at].text, at + 1, !needed)))
			break;
	}
	if (!certain)
		need_unread(listing, item, label + 1);
	return true;
}

void
read_needs_in_prose(json_t *listing, json_t *item, const struct line *line, size_t number)
{
	static struct pattern lead = {
		"(?i)(\\()?(?<!not |longer )\\b(?:depends(?: only)? on:?|depends:|blocked by:?) ++"
	};
	const char *text = line->text, *end = text + strlen(text);
	struct match match;

	while (line->kind != LINE_CODE && line->kind != LINE_BLANK &&
	    take(&lead, &text, end, &match)) {
		const char *rest = read_references(item, text, end, number, false);

		/* In brackets the phrase surely states a dependency.  Elsewhere it may be prose. */
		if (rest == text && match.group[1].start && strncasecmp(text, "no", 2) != 0)
			need_unread(listing, item, number);
		text = rest;
	}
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

/* Whether a remark may imply more files, by naming one or with a word such as "also". */
static bool
may_widen(const char *remark, size_t length)
{
	static struct pattern more = {
		"(?i)\\b(?:also|plus|as well|along with|etc|callers|call sites|its tests?)\\b|"
		"^\\W*?(?:and |with |\\+ |& )|`[\\w.-]++/[^`\\s]*+`|\\w/[\\w/-]++\\.[a-z]"
	};

	return pattern_find(&more, remark, length, NULL);
}

/*
 * Reads a line such as "Modify: `a.c:12-40`, `a.h` — why".  Returns false if the line may
 * refer to other files as well.
 */
static bool
read_listed(json_t *paths, const char *text)
{
	static struct pattern verb = { "^[*_]*+[A-Za-z][A-Za-z /()]{0,40}+[*_]*+:?[*_]*+ *+(?=`)" };
	static struct pattern listed = { "^`([^`]++)`(?::\\d[\\d-]*+)?(" REMARK ")" };
	static struct pattern joint = { "^ *+(?:, *+(?:and )?|[+&;]|and |to |→|->) *+(?=`)" };
	static struct pattern remark = { "^(?: *+[.,;]?$| *+(?:—|–)| ++--? |: )" };
	const char *end = text + strlen(text), *before = NULL;
	struct match match;

	take(&verb, &text, end, &match);
	do {
		auto_free char *name = NULL, *path = NULL;

		if (!take(&listed, &text, end, &match) ||
		    !(path = certain_path(name = span_string(match.group[1]))) ||
		    may_be_sibling(path, before) ||
		    may_widen(match.group[2].start, match.group[2].length))
			return false;
		push_string(paths, path);
		before = json_string_value(json_array_get(paths, json_array_size(paths) - 1));
	} while (take(&joint, &text, end, &match));
	return pattern_matches(&remark, text) && !may_widen(text, strlen(text));
}

/* Reads a list item together with the lines that it wraps onto. */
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
		/* Nested items are remarks, but one that names a file makes the list uncertain. */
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
	static struct pattern further = { LABEL(
	    "files(?: to (?:create|modify|change))?|(?:new|other|test) files?|tests?|docs|"
	    "create|modify|delete") };
	const struct line *lines = outline->lines;
	int depth = lines[first].depth + (lines[first].kind == LINE_ITEM);
	json_auto_t *paths = NULL;
	size_t files = first;

	while (files < end && (lines[files].depth != depth || !after_label(&label, &lines[files])))
		files++;
	/* If there is a "Files:" label, labels such as "Tests:" beside it list more files. */
	for (size_t at = first; files < end && at < end; at++) {
		const char *text = after_label(&further, &lines[at]);
		size_t uncertain;

		if (!text || lines[at].depth != depth || lines[at].kind != lines[files].kind ||
		    (at != files && pattern_matches(&none, text)))
			continue;
		paths = paths ? paths : json_array();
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
