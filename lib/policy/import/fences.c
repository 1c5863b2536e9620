#include "policy/import/fences.h"

#include <string.h>

#include "base/pattern.h"
#include "policy/import/listing.h"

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
 * Reads Kiro's dependency graph.  A wave's `dependsOn` holds task ids as strings, or the
 * numbers of other waves.  Only the ids are used, because waves interleave the parts of
 * several items.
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

bool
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
