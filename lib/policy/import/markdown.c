#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/import/commands.h"
#include "policy/import/fences.h"
#include "policy/import/listing.h"
#include "policy/import/readers.h"
#include "policy/import/sections.h"
#include "policy/import/stated.h"

#define NUMBER "\\d++(?:\\.\\d++)*+[a-z]?"
#define DASH "(?:[-:.)]|—|–)"

/* In each of these patterns group 1 is the key, and the title follows the match. */
static struct pattern task_heading = {
	"^[^\\w`]*+(?i:task|iteration) ++#?((?:[A-Z]{1,8}+-?)?" NUMBER
	"|[A-Z])[*_]*+ *+(?:\\.?" DASH "[*_]*+(?: ++|$)|:|(?=\\()|$)"
};
static struct pattern unpunctuated_heading = { "^[^\\w`]*+(?i:task) ++#?(" NUMBER ")[*_]*+ ++" };
static struct pattern box_key = {
	"^[*_\\[`]*+(?|(T-?" NUMBER ")(?!\\w)|(?i:task) (" NUMBER ")(?=[*_]*+ ?" DASH ")|"
	"(\\d++(?:\\.\\d++)++[a-z]?)(?!\\w)|(\\d++[a-z]?)(?=[.)]\\W)|"
	"([A-Z]{1,8}+-" NUMBER ")(?=[]:*]))[]*_`]*+ ?" DASH "?[*_]*+(?: ++|$)"
};

/* The title loses its emphasis and its tags, such as [P], because it becomes a commit's subject. */
static json_t *
add_titled(json_t *listing, const struct line *line, const struct match *key_match, size_t number)
{
	static struct pattern marks = { "^(?:\\[(?:P|US\\d++)\\] *+)++|\\*\\*" };
	auto_free char *key = key_match ? span_string(key_match->group[1]) : NULL;
	const char *title = line->text + (key_match ? key_match->group[0].length : 0);
	auto_buf struct buf plain = { 0 };

	pattern_replace(&marks, title, strlen(title), "", &plain);
	return item_add(listing, key, says_nothing(plain.data) ? line->text : plain.data, number);
}

/* Within a task, a deeper heading such as "#### Task 1 notes" does not start a new task. */
static bool
is_task_heading(const struct line *line, int within, struct match *match)
{
	return line->kind == LINE_HEADING &&
	    (pattern_find(&task_heading, line->text, strlen(line->text), match) ||
		((!within || line->level <= within) &&
		    pattern_find(&unpunctuated_heading, line->text, strlen(line->text), match)));
}

/* As in ralphex, an ordinary ### heading does not end a task, but a ## heading does. */
static size_t
task_end(const struct outline *outline, size_t first)
{
	int level = outline->lines[first].level, ending = level > 2 ? level - 1 : level;
	size_t end = first + 1;

	while (end < outline->count && !is_task_heading(&outline->lines[end], level, NULL) &&
	    (outline->lines[end].kind != LINE_HEADING || outline->lines[end].level > ending))
		end++;
	return end;
}

static size_t
count_boxes(const struct outline *outline, size_t first, size_t end, enum box box)
{
	size_t count = 0;

	for (size_t at = first; at < end; at++)
		count += outline->lines[at].box == box;
	return count;
}

static void
put_prompt(json_t *item, const struct outline *outline, size_t first, size_t end, int depth)
{
	auto_buf struct buf prompt = { 0 };

	buf_puts(&prompt, outline->lines[first].text);
	outline_write(outline, first + 1, end, depth, &prompt);
	put_new(item, "prompt", string_from_buf(&prompt));
	put_number(item, "end", (double)end);
}

/* The three formats with task headings differ only in the labels that they use. */
static void
read_labels(json_t *listing, json_t *item, const struct outline *outline, size_t at, size_t end)
{
	static struct pattern edge = { LABEL("blocked by|blocks") }, wave = { LABEL("wave") };
	static struct pattern step = { "^\\*\\*Step \\d" };
	const struct line *line = &outline->lines[at];

	if (read_labelled_needs(listing, item, outline, at, end) && after_label(&edge, line) &&
	    !line->depth) {
		put_string(listing, "format", "wave-plan");
		put_flag(listing, "serial", false);
	} else if (after_label(&wave, line) && !line->box) {
		put_string(listing, "format", "wave-plan");
		put_string(item, "stage", after_label(&wave, line));
	} else if (line->box && member_is(listing, "format", "ralphex") &&
	    pattern_matches(&step, line->text)) {
		put_string(listing, "format", "superpowers");
	}
}

static void
read_task_lines(
    json_t *listing, json_t *item, const struct outline *outline, size_t first, size_t end)
{
	put_prompt(item, outline, first, end, 0);
	for (size_t at = first + 1, other = 0; at < end; at++) {
		const struct line *line = &outline->lines[at];

		read_labels(listing, item, outline, at, end);
		if (line->kind == LINE_HEADING && line->level <= outline->lines[first].level)
			other = at + 1;
		if (other && line->box == BOX_OPEN) {
			listing_note(listing,
			    "line %zu is no task heading, so its boxes are part of task %s", other,
			    get_string(item, "key"));
			other = 0;
		}
	}
	read_files(listing, item, outline, first, end);
	read_check(listing, item, outline, first, end);
}

static json_t *
read_task_headings(const struct outline *outline)
{
	json_t *listing = listing_new("ralphex", true);
	size_t stray = count_boxes(outline, 0, outline->count, BOX_OPEN);
	static struct pattern titled = { "(?i)^\\W*+task \\S++ .*\\w" };
	bool has_real_task = !stray && !count_boxes(outline, 0, outline->count, BOX_TICKED);
	auto_free char *epic = NULL;
	int epic_level = 0;
	struct match match;

	for (size_t first = 0, end; first < outline->count; first = end) {
		const struct line *lines = outline->lines;
		size_t open, ticked;
		json_t *item;

		end = first + 1;
		if (!is_task_heading(&lines[first], 0, &match))
			continue;
		end = task_end(outline, first);
		open = count_boxes(outline, first, end, BOX_OPEN);
		ticked = count_boxes(outline, first, end, BOX_TICKED);
		epic_level = lines[first].level > epic_level ? epic_level : 0;
		/* A task heading with subtasks and no boxes is only a name for those subtasks. */
		if (!open && !ticked && end < outline->count &&
		    lines[end].level > lines[first].level) {
			free(epic);
			epic = span_string(match.group[1]);
			epic_level = lines[first].level;
			continue;
		}
		item = add_titled(listing, &lines[first], &match, first + 1);
		put_flag(item, "done", ticked && !open);
		if (epic_level)
			item_alias(item, epic, false);
		read_task_lines(listing, item, outline, first, end);
		stray -= open;
		has_real_task =
		    has_real_task || open || ticked || pattern_matches(&titled, lines[first].text);
	}
	/* In a list of boxes, a heading such as "### Iteration 2" with no boxes is not a task. */
	if (!has_real_task)
		json_array_clear(get(listing, "items"));
	if (stray)
		listing_note(listing,
		    "open boxes that are under no task heading, and so are no tasks: %zu", stray);
	return listing;
}

static void
read_box_lines(
    json_t *listing, json_t *item, const struct outline *outline, size_t first, size_t end)
{
	const struct line *part = NULL;
	struct match match;

	for (size_t at = first; at < end; at++) {
		const struct line *line = &outline->lines[at];
		size_t known = json_array_size(get(item, "needs"));

		if (part && line->depth <= part->depth)
			part = NULL;
		if (at > first && line->box && !part)
			part = line;
		if (at > first && line->box &&
		    pattern_find(&box_key, line->text, strlen(line->text), &match)) {
			auto_free char *key = span_string(match.group[1]);

			item_alias(item, key, line->box == BOX_TICKED);
		}
		if ((!part || part->box == BOX_OPEN) &&
		    !read_labelled_needs(listing, item, outline, at, end))
			read_needs_in_prose(listing, item, line, at + 1);
		for (; part && known < json_array_size(get(item, "needs")); known++)
			put_flag(json_array_get(get(item, "needs"), known), "ofPart", true);
	}
}

/* The three formats with boxes and ids differ only in how they spell the ids. */
static const char *
format_of_key(const char *key)
{
	static struct pattern spec_kit = { "^T\\d" }, kiro = { "^\\d++$" },
			      openspec = { "^\\d++\\." };

	return pattern_matches(&spec_kit, key) ? "spec-kit"
	    : pattern_matches(&kiro, key)      ? "kiro"
	    : pattern_matches(&openspec, key)  ? "openspec"
					       : "todo";
}

/*
 * Kiro often writes 2.1 at the same depth as 2.  This nests such parts under the item, and
 * returns the item's new end.
 */
static size_t
nest_parts(struct outline *outline, size_t first, const char *key)
{
	auto_free char *prefix = xformat("%s.", key ? key : "");
	size_t end = outline_item_end(outline, first);
	struct match match;

	for (struct line *next; key && end < outline->count && (next = &outline->lines[end])->box &&
	     next->depth == outline->lines[first].depth &&
	     pattern_find(&box_key, next->text, strlen(next->text), &match) &&
	     match.group[1].length > strlen(prefix) && starts_with(match.group[1].start, prefix);)
		for (size_t part_end = outline_item_end(outline, end); end < part_end; end++)
			outline->lines[end].depth++;
	return end;
}

/* Other items may refer to this one by its bullet's number, or to 1.1 and 1.2 together as 1. */
static void
put_other_names(json_t *item, const struct line *line)
{
	const char *key = get_string(item, "key"),
		   *bullet = line->source + strspn(line->source, " \t");
	auto_free char *number = xstrndup(bullet, strspn(bullet, "0123456789"));

	if (!key && *number)
		put_string(item, "number", number);
	if (key && strchr(key, '.')) {
		auto_free char *whole = xstrndup(key, strcspn(key, "."));

		item_alias(item, whole, false);
	}
}

static bool
is_unread_box(const struct outline *outline, size_t at)
{
	static struct pattern box = { "^(?:[-*+|] *+)?\\[ \\]" };
	const struct line *line = &outline->lines[at];

	if (line->box)
		return line->box == BOX_OPEN && line + 1 < outline->lines + outline->count &&
		    line[1].kind != LINE_BLANK && line[1].depth > line->depth;
	return (line->kind == LINE_TEXT || line->kind == LINE_ITEM) &&
	    pattern_matches(&box, line->text);
}

static json_t *
read_boxes(struct outline *outline)
{
	static struct pattern parallel = { "^(?:\\[US\\d++\\] *+)?\\[P\\]" };
	json_t *listing = listing_new("todo", true);
	size_t stage = 0;
	struct match match;

	for (size_t first = 0, end; first < outline->count; first = end) {
		const struct line *line = &outline->lines[first];
		bool has_key;
		json_t *item;

		end = first + 1;
		stage = line->kind == LINE_HEADING ? end : stage;
		if (!line->box || !*line->text) {
			if (is_unread_box(outline, first))
				listing_note(listing,
				    "line %zu is no task: write it as \"- [ ] what to do\"", end);
			continue;
		}
		has_key = pattern_find(&box_key, line->text, strlen(line->text), &match);
		item = add_titled(listing, line, has_key ? &match : NULL, first + 1);
		end = nest_parts(outline, first, get_string(item, "key"));
		put_flag(item, "done", line->box == BOX_TICKED);
		put_prompt(item, outline, first, end, line->depth + 1);
		put_other_names(item, line);
		if (has_key && pattern_matches(&parallel, line->text + match.group[0].length))
			put_number(item, "stage", (double)stage);
		else
			stage = end;
		read_box_lines(listing, item, outline, first, end);
		read_files(listing, item, outline, first, end);
		if (json_array_size(get(listing, "items")) == 1)
			put_string(listing, "format", format_of_key(get_string(item, "key")));
	}
	return listing;
}

json_t *
read_markdown(const char *text, bool by_section, struct status *status)
{
	__attribute__((cleanup(outline_release))) struct outline outline = { 0 };
	struct sections_options options = { .by_section = by_section };
	json_auto_t *listing = NULL;

	outline_read(&outline, text);
	listing = read_task_headings(&outline);
	if (!(options.of_headings = json_array_size(get(listing, "items")))) {
		json_decref(listing);
		listing = read_boxes(&outline);
	}
	if (!json_array_size(get(listing, "items")))
		return json_incref(listing);
	if (outline.unclosed_fence)
		listing_note(listing,
		    "line %zu: a code fence is not closed, and the boxes after it are not read",
		    outline.unclosed_fence);
	if (!read_fences(listing, &outline, status) ||
	    !sections_read(listing, &outline, options, status))
		return NULL;
	return json_incref(listing);
}
