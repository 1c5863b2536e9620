#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/import/commands.h"
#include "policy/import/listing.h"
#include "policy/import/readers.h"
#include "policy/import/sections.h"
#include "policy/import/stated.h"

#define NUMBER "\\d++(?:\\.\\d++)*+[a-z]?"
#define DASH "(?:[-:.)]|—|–)"

/* In both, group 1 is the key, and the title follows the match. */
static struct pattern task_heading = {
	"^[^\\w`]*+(?i:task|iteration) ++#?((?:[A-Z]{1,8}+-?)?" NUMBER "|[A-Z])[*_]*+ *+(?:" DASH
	"[*_]*+(?: ++|$)|:|(?=\\()|$)"
};
static struct pattern box_key = {
	"^[*_\\[`]*+(?|(T-?" NUMBER ")(?!\\w)|(?i:task) (" NUMBER ")(?=[*_]*+ ?" DASH ")|"
	"(\\d++(?:\\.\\d++)++[a-z]?)(?!\\w)|(\\d++[a-z]?)(?=[.)]\\W)|"
	"([A-Z]{1,8}+-" NUMBER ")(?=[]:*]))[]*_`]*+ ?" DASH "?[*_]*+(?: ++|$)"
};

/* Less the marks that are for the eye or for another tool, so that it can be a commit's subject. */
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

static bool
is_task_heading(const struct line *line, struct match *match)
{
	return line->kind == LINE_HEADING &&
	    pattern_find(&task_heading, line->text, strlen(line->text), match);
}

/* As in ralphex, a ### that is no task does not end a task, and a ## does. */
static size_t
task_end(const struct outline *outline, size_t first)
{
	int level = outline->lines[first].level, ending = level > 2 ? level - 1 : level;
	size_t end = first + 1;

	while (end < outline->count && !is_task_heading(&outline->lines[end], NULL) &&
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
read_labels(json_t *listing, json_t *item, const struct line *line, size_t number)
{
	static struct pattern edge = { LABEL("blocked by|blocks") }, wave = { LABEL("wave") };
	static struct pattern step = { "^\\*\\*Step \\d" };

	if (read_labelled_needs(item, line, number) && after_label(&edge, line) && !line->depth) {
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
	for (size_t at = first + 1; at < end; at++)
		read_labels(listing, item, &outline->lines[at], at + 1);
	read_files(listing, item, outline, first, end);
	read_check(listing, item, outline, first, end);
}

static json_t *
read_task_headings(const struct outline *outline)
{
	json_t *listing = listing_new("ralphex", true);
	size_t stray = count_boxes(outline, 0, outline->count, BOX_OPEN);
	auto_free char *epic = NULL;
	int epic_level = 0;
	struct match match;

	for (size_t first = 0; first < outline->count; first++) {
		const struct line *lines = outline->lines;
		size_t end, open, ticked;
		json_t *item;

		if (!is_task_heading(&lines[first], &match))
			continue;
		end = task_end(outline, first);
		open = count_boxes(outline, first, end, BOX_OPEN);
		ticked = count_boxes(outline, first, end, BOX_TICKED);
		epic_level = lines[first].level > epic_level ? epic_level : 0;
		/* One with no boxes and with tasks under it only stands for them. */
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
	}
	if (stray)
		listing_note(listing,
		    "open boxes that are under no task heading, and so are no tasks: %zu", stray);
	return listing;
}

static void
read_box_lines(json_t *item, const struct outline *outline, size_t first, size_t end)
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
		if ((!part || part->box == BOX_OPEN) && !read_labelled_needs(item, line, at + 1))
			read_needs_in_prose(item, line, at + 1);
		for (; part && known < json_array_size(get(item, "needs")); known++)
			put_flag(json_array_get(get(item, "needs"), known), "ofPart", true);
	}
}

/* The three formats with boxes and ids differ only in how they spell those. */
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

/* Kiro often leaves 2.1 level with 2.  Moves such parts in, and returns the item's new end. */
static size_t
take_in_parts(struct outline *outline, size_t first, const char *key)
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
		if (!line->box || !*line->text)
			continue;
		has_key = pattern_find(&box_key, line->text, strlen(line->text), &match);
		item = add_titled(listing, line, has_key ? &match : NULL, first + 1);
		end = take_in_parts(outline, first, get_string(item, "key"));
		put_flag(item, "done", line->box == BOX_TICKED);
		put_prompt(item, outline, first, end, line->depth + 1);
		read_box_lines(item, outline, first, end);
		read_files(listing, item, outline, first, end);
		if (has_key && pattern_matches(&parallel, line->text + match.group[0].length))
			put_number(item, "stage", (double)stage);
		else
			stage = end;
		if (json_array_size(get(listing, "items")) == 1)
			put_string(listing, "format", format_of_key(get_string(item, "key")));
	}
	return listing;
}

static json_t *
items_by_key(const json_t *listing)
{
	json_t *items = json_object();

	each_item (item, get(listing, "items"))
		each_member (key, done, get(item, "aliases"))
			put(items, key, item);
	each_item (item, get(listing, "items"))
		if (get(item, "key"))
			put(items, get_string(item, "key"), item);
	return items;
}

/*
 * Kiro's graph.  A wave's `dependsOn` holds ids, which are strings, or the numbers of waves.
 * Mere waves say nothing that can be kept, since they interleave the parts of several items.
 */
static bool
read_graph(json_t *listing, const json_t *waves, size_t line, struct status *status)
{
	json_auto_t *items = items_by_key(listing);
	size_t count = 0;

	each_item (wave, waves)
		each_item (
		    task, json_array_size(get(wave, "dependsOn")) ? get(wave, "tasks") : NULL) {
			auto_free char *key = key_from_json(task);
			json_t *item = get(items, key);

			if (!item)
				return bad_input(status,
				    "line %zu: the graph has %.80s, which is not in the file: "
				    "correct it",
				    line, key ? key : "a task");
			if ((count += json_array_size(get(wave, "dependsOn"))) > MOST_NEEDS)
				return too_many_needs(status);
			each_item (needed, get(wave, "dependsOn"))
				if (json_is_string(needed)) {
					put_flag(item_need(item, json_string_value(needed), line),
					    "ofPart", !member_is(item, "key", key));
					put_flag(listing, "serial",
					    get_flag(listing, "serial") &&
						!member_is(item, "key", key));
				}
		}
	return true;
}

/* Outside the items, a fence with boxes is an example, and the graph is for us. */
static bool
read_fences(json_t *listing, struct outline *outline, struct status *status)
{
	static struct pattern graph_heading = { "(?i)dependenc" };
	bool expects_graph = false, had_graph = false;
	const json_t *items = get(listing, "items");
	size_t next = 0;

	for (size_t at = 0; at < outline->count; at++) {
		struct line *line = &outline->lines[at];
		json_auto_t *graph = NULL;

		if (get_integer(json_array_get(items, next), "line", 0) == (long long)at + 1) {
			at = (size_t)get_integer(json_array_get(items, next++), "end", 0) - 1;
			continue;
		}
		if (line->kind == LINE_HEADING)
			expects_graph = !had_graph && pattern_matches(&graph_heading, line->text);
		if (!line->code)
			continue;
		if (expects_graph && strstr(line->code, "\"waves\"")) {
			expects_graph = !(had_graph = true);
			if (!(graph = json_loads(line->code, 0, NULL)))
				listing_note(listing,
				    "line %zu: the graph is not JSON, and is not read", at + 1);
			if (!read_graph(listing, get(graph, "waves"), at + 1, status))
				return false;
		}
		for (size_t i = graph || holds_box(line->code) ? line->code_lines : 0; i--;)
			line[i].aside = true;
	}
	return true;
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
