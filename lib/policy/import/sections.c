#include "policy/import/sections.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/shorten.h"
#include "policy/import/commands.h"
#include "policy/import/listing.h"

#define CUT_MARK "\n[cut short]"

enum {
	/* These levels rank below the six levels of heading. */
	LABEL_LEVEL = 7,
	BULLET_LEVEL = 8,
	/* These texts are limited because each task gets a copy. */
	LONGEST_SHARED = 16000,
	LONGEST_SECTION = 6000,
};

/* Positions are indexes of lines.  Section 0 is the whole file, and has no heading line. */
struct section {
	size_t first, text_first, text_end;
	size_t parent;
	size_t items; /* the number of items in it, at any depth */
	int level;
	char *text; /* NULL until it is first needed */
};

/* An item's lines, and the remarks that follow them up to the next item or section. */
struct place {
	size_t section;
	size_t first, end, remarks_end;
};

struct layout {
	const struct outline *outline;
	struct sections_options options;
	struct section *sections;
	struct place *places;
	size_t section_count, item_count;
};

static bool
is_label(const struct line *line, const struct line *next_item)
{
	static struct pattern label = { "^\\*\\*[^*]++\\*\\*$|:$" };

	if (line->kind != LINE_TEXT || line->depth || !pattern_matches(&label, line->text))
		return false;
	while (++line < next_item && line->kind == LINE_BLANK)
		continue;
	return line == next_item;
}

/*
 * Returns the level of the section that starts at this line, or 0.  The line is outside any
 * item.
 */
static int
level_at(const struct layout *layout, size_t at, size_t next)
{
	const struct line *lines = layout->outline->lines;

	if (lines[at].kind == LINE_HEADING)
		return lines[at].level;
	if (layout->options.of_headings || next == layout->item_count)
		return 0;
	if (lines[at].kind == LINE_ITEM &&
	    outline_item_end(layout->outline, at) > layout->places[next].first)
		return BULLET_LEVEL + lines[at].depth;
	return is_label(&lines[at], &lines[layout->places[next].first]) ? LABEL_LEVEL : 0;
}

static size_t
section_above(const struct layout *layout, size_t section, int level)
{
	while (layout->sections[section].level >= level)
		section = layout->sections[section].parent;
	return section;
}

static void
lay_out(struct layout *layout)
{
	size_t current = 0, next = 0, *text_end = &layout->sections[0].text_end;

	for (size_t at = 0; at < layout->outline->count; *text_end = at) {
		struct place *place = &layout->places[next];
		int level;

		current =
		    section_above(layout, current, BULLET_LEVEL + layout->outline->lines[at].depth);
		if (next < layout->item_count && at == place->first) {
			for (size_t i = place->section = current; i; i = layout->sections[i].parent)
				layout->sections[i].items++;
			text_end = &place->remarks_end;
			at = place->end;
			next++;
			continue;
		}
		if ((level = level_at(layout, at, next))) {
			layout->sections[layout->section_count] = (struct section){ at, at + 1,
				.parent = section_above(layout, current, level), .level = level };
			current = layout->section_count++;
			text_end = &layout->sections[current].text_end;
		}
		at++;
	}
	layout->sections[0].items = layout->item_count;
}

static bool
holds_all(const struct layout *layout, const struct section *section)
{
	return section->items == layout->item_count;
}

/*
 * Text above the first task heading is shared.  "## Global Constraints" may be followed
 * directly by "### Task 1", but it does not belong to that task alone.
 */
static bool
is_shared(const struct layout *layout, const struct section *section)
{
	return !section->items || holds_all(layout, section) ||
	    (layout->options.of_headings && section->first < layout->places[0].first);
}

static void
add_lines(const struct layout *layout, size_t first, size_t end, struct buf *out)
{
	auto_buf struct buf text = { 0 };

	outline_write(layout->outline, first, end, 0, &text);
	buf_printf(out, "%s%s", out->length && text.length ? "\n\n" : "", buf_string(&text));
}

static bool
has_text(const struct layout *layout, const struct section *section)
{
	for (size_t at = section->text_first; at < section->text_end; at++)
		if (layout->outline->lines[at].kind != LINE_BLANK &&
		    !layout->outline->lines[at].aside)
			return true;
	return false;
}

/* The file's title is left out, and so is a heading with nothing under it. */
static void
read_shared_text(const struct layout *layout, json_t *listing)
{
	const struct place *last = &layout->places[layout->item_count - 1];
	auto_buf struct buf text = { 0 };

	for (size_t i = 0; i < layout->section_count; i++) {
		const struct section *section = &layout->sections[i];

		if (is_shared(layout, section) && (section->items || has_text(layout, section)))
			add_lines(layout,
			    section->level == 1 ? section->text_first : section->first,
			    section->text_end, &text);
	}
	if (holds_all(layout, &layout->sections[last->section]))
		add_lines(layout, last->end, last->remarks_end, &text);
	if (text.length > LONGEST_SHARED)
		listing_note(listing, "the text for all tasks is cut short at 16,000 bytes");
	shorten(&text, LONGEST_SHARED, CUT_MARK);
	item_write(listing, "context", NULL, text.data);
}

static bool
is_validation(const struct layout *layout, size_t section)
{
	static struct pattern heading = { "(?i)^\\W*+validation commands?\\W*+$" };
	const struct line *line = &layout->outline->lines[layout->sections[section].first];

	return section && line->kind == LINE_HEADING && pattern_matches(&heading, line->text);
}

static void
read_validation(const struct layout *layout, json_t *listing)
{
	size_t heading = 0;

	for (size_t i = 1; i < layout->section_count; i++) {
		const struct section *section = &layout->sections[i];

		if (is_validation(layout, i))
			heading = i;
		/*
		 * Subsections count too, unless the section holds tasks, which they then
		 * describe.
		 */
		if (heading == i ||
		    (heading && section->parent == heading && !layout->sections[heading].items))
			read_gate(listing, layout->outline, section->text_first, section->text_end);
	}
}

/* Adds the text of the enclosing sections, starting with the outermost. */
static void
add_sections(const struct layout *layout, size_t index, struct buf *text)
{
	struct section *section = &layout->sections[index];

	if (!index || holds_all(layout, section))
		return;
	add_sections(layout, section->parent, text);
	if (!section->text) {
		struct buf own = { 0 };

		add_lines(layout, section->first, section->text_end, &own);
		shorten(&own, LONGEST_SECTION, CUT_MARK);
		section->text = buf_take(&own);
	}
	if (!is_shared(layout, section))
		buf_printf(text, "%s%s", text->length ? "\n\n" : "", section->text);
}

static void
read_own_text(const struct layout *layout, json_t *item, size_t index)
{
	const struct place *place = &layout->places[index];
	auto_buf struct buf text = { 0 }, remarks = { 0 };

	if (get_flag(item, "done"))
		return;
	add_sections(layout, place->section, &text);
	if (index + 1 < layout->item_count || !holds_all(layout, &layout->sections[place->section]))
		add_lines(layout, place->end, place->remarks_end, &remarks);
	shorten(&text, LONGEST_SHARED, CUT_MARK);
	shorten(&remarks, LONGEST_SHARED, CUT_MARK);
	item_write(item, "context", "The item stands under", text.data);
	item_write(item, "context", "After the item comes", remarks.data);
}

/* Returns the outermost section that holds only some of the items, or else the item's own. */
static size_t
group_of(const struct layout *layout, const struct place *place)
{
	size_t group = place->section;

	while (!holds_all(layout, &layout->sections[layout->sections[group].parent]))
		group = layout->sections[group].parent;
	return group;
}

static json_t *
section_item(const struct layout *layout, size_t group, json_t *listing)
{
	static struct pattern numbered = {
		"(?i)^\\W*+(?:(phase|wave|stage|milestone|chunk|part|step|sprint) ++)?"
		"(\\d++(?:\\.\\d++)*+[a-z]?)(?(1)(?!\\w)|(?:[.):] |(?<=\\.\\d) ))"
	};
	size_t first = layout->sections[group].first;
	const char *title = group ? layout->outline->lines[first].text : "Tasks";
	auto_free char *key = NULL;
	struct match match;
	json_t *item;

	if (pattern_find(&numbered, title, strlen(title), &match)) {
		auto_free char *word = span_string(match.group[1]),
			       *number = span_string(match.group[2]);

		key = xformat("%s%s%s", word ? word : "", word ? "-" : "", number);
		for (char *letter = key; *letter; letter++)
			*letter = (char)tolower((unsigned char)*letter);
	}
	item = item_add(listing, key, *title ? title : "Tasks", first + 1);
	put_flag(item, "done", true);
	put_new(item, "paths", json_array());
	return item;
}

/* Done parts contribute their scopes and checks too, so that ticking a box changes neither. */
static void
merge_part(json_t *whole, const json_t *part)
{
	bool done = get_flag(part, "done");

	put_flag(whole, "done", done && get_flag(whole, "done"));
	if (json_array_extend(get(whole, "paths"), get(part, "paths")) != 0)
		json_object_del(whole, "paths");
	each_item (check, get(part, "checks"))
		json_array_append(get_array(whole, "checks"), check);
	if (get(part, "key"))
		item_alias(whole, get_string(part, "key"), done);
	else if (get(part, "number"))
		item_alias(whole, get_string(part, "number"), done);
	each_member (key, is_done, get(part, "aliases"))
		item_alias(whole, key, done || json_is_true(is_done));
	each_item (need, done ? NULL : get(part, "needs")) {
		put_flag(need, "ofPart", true);
		json_array_append(get_array(whole, "needs"), need);
	}
}

static void
merge_sections(const struct layout *layout, json_t *listing)
{
	json_auto_t *parts = json_incref(get(listing, "items"));
	auto_free struct {
		json_t *item;
		struct buf text;
	} *wholes = xcalloc(layout->section_count, sizeof(*wholes));

	put_new(listing, "items", json_array());
	put_flag(listing, "serial", true);
	each_item (part, parts) {
		const struct place *place = &layout->places[part_index];
		size_t group = group_of(layout, place), first = layout->sections[group].text_first;

		if (holds_all(layout, &layout->sections[group]) && layout->options.of_headings) {
			json_array_append(get(listing, "items"), part);
			continue;
		}
		if (holds_all(layout, &layout->sections[group]))
			first = place->first;
		else if (wholes[group].item)
			first = place[-1].remarks_end;
		if (!wholes[group].item) {
			wholes[group].item = section_item(layout, group, listing);
			buf_puts(&wholes[group].text, get_string(wholes[group].item, "title"));
		}
		merge_part(wholes[group].item, part);
		outline_write(layout->outline, first, place->remarks_end, 0, &wholes[group].text);
	}
	for (size_t i = 0; i < layout->section_count; i++) {
		if (wholes[i].item)
			put_new(wholes[i].item, "prompt", string_from_buf(&wholes[i].text));
		buf_release(&wholes[i].text);
	}
}

bool
sections_read(json_t *listing, const struct outline *outline, struct sections_options options,
    struct status *status)
{
	const json_t *items = get(listing, "items");
	auto_free struct section *sections = xcalloc(outline->count + 1, sizeof(*sections));
	auto_free struct place *places = xcalloc(json_array_size(items) + 1, sizeof(*places));
	struct layout layout = { outline, options, sections, places, 1, json_array_size(items) };

	if (!options.by_section && !listing_fits(listing, status))
		return false;
	each_item (item, items) {
		places[item_index].first = (size_t)get_integer(item, "line", 0) - 1;
		places[item_index].end = (size_t)get_integer(item, "end", 0);
	}
	lay_out(&layout);
	read_shared_text(&layout, listing);
	read_validation(&layout, listing);
	if (options.by_section)
		merge_sections(&layout, listing);
	else
		each_item (item, items)
			read_own_text(&layout, item, item_index);
	for (size_t i = 0; i < layout.section_count; i++)
		free(sections[i].text);
	return true;
}
