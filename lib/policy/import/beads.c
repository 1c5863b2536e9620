/* Reads the issues of beads.  An epic with children is not a task, but a name for its children. */

#include "base/text.h"
#include "policy/import/listing.h"
#include "policy/import/readers.h"

enum {
	/* The limit also ends the walk if the parents form a cycle. */
	MOST_ANCESTORS = 16,
	LONGEST_EPIC = 4000,
};

bool
is_bead(const json_t *record)
{
	return get_string(record, "id") && !get(record, "prompt") && !get(record, "number") &&
	    (get(record, "issue_type") || get(record, "status") || get(record, "priority"));
}

static const json_t *
parent_of(const json_t *bead, const json_t *beads)
{
	return get(beads, get_string(bead, "parent"));
}

static bool
is_within(const json_t *bead, const json_t *ancestor, const json_t *beads)
{
	for (int i = 0; bead && i < MOST_ANCESTORS; i++)
		if ((bead = parent_of(bead, beads)) == ancestor)
			return true;
	return false;
}

static bool
is_group(const json_t *bead)
{
	return member_is(bead, "issue_type", "epic") && get_flag(bead, "hasChildren");
}

/*
 * Returns the issues by id, with `parent` and `hasChildren` set.  A merge can leave an id in
 * the file twice, and then the last record counts.
 */
static json_t *
index_beads(const json_t *records, struct status *status)
{
	json_auto_t *beads = json_object();

	each_item (record, records) {
		if (get(record, "_type") && !member_is(record, "_type", "issue"))
			continue;
		if (says_nothing(get_string(record, "id")) ||
		    says_nothing(get_string(record, "title"))) {
			bad_input(status, "expected an issue, with an id and a title");
			return locate_line(record, status);
		}
		put(beads, get_string(record, "id"), record);
	}
	each_member (id, bead, beads) {
		each_item (edge, get(bead, "dependencies"))
			if (member_is(edge, "type", "parent-child"))
				put(bead, "parent", get(edge, "depends_on_id"));
		if (parent_of(bead, beads))
			put_flag(get(beads, get_string(bead, "parent")), "hasChildren", true);
	}
	return json_incref(beads);
}

/*
 * Applies the status and the dependencies of `bead`, which is the item's own issue or an epic
 * above it.  An epic's dependencies on its own children are ignored.  Returns how many it
 * read.
 */
static size_t
read_readiness(json_t *item, const json_t *bead, const json_t *beads)
{
	if (among(get_string(bead, "status"),
		is_group(bead) ? "deferred" : "deferred blocked pinned hooked"))
		put(item, "held", get(bead, "status"));
	each_item (edge, get(bead, "dependencies")) {
		const char *on = get_string(edge, "depends_on_id"),
			   *type = get_string_or(edge, "type", "blocks");

		if (equal(type, "conditional-blocks"))
			put_string(item, "held", "to be done only if another fails");
		if (on && among(type, "blocks waits-for") &&
		    !(is_group(bead) && is_within(get(beads, on), bead, beads)))
			item_need(item, on, (size_t)get_integer(bead, "line", 0));
	}
	return json_array_size(get(bead, "dependencies"));
}

/* Returns the number of dependencies that it read. */
static size_t
read_epics(json_t *item, const json_t *bead, const json_t *beads)
{
	size_t count = 0;

	for (int i = 0; i < MOST_ANCESTORS && (bead = parent_of(bead, beads)); i++) {
		auto_free char *text = NULL;

		if (!is_group(bead))
			continue;
		item_alias(item, get_string(bead, "id"), member_is(bead, "status", "closed"));
		count += read_readiness(item, bead, beads);
		text = xformat("%.*s\n%.*s", LONGEST_EPIC, get_string(bead, "title"), LONGEST_EPIC,
		    get_string_or(bead, "description", ""));
		if (!i)
			item_write(item, "context", "The item is a part of this epic", text);
	}
	return count;
}

json_t *
read_beads(const json_t *records, struct status *status)
{
	json_auto_t *beads = index_beads(records, status), *listing = listing_new("beads", false);
	size_t needs = 0, epics = 0;

	if (!beads)
		return NULL;
	each_member (id, bead, beads) {
		json_t *item = item_add(
		    listing, id, get_string(bead, "title"), (size_t)get_integer(bead, "line", 0));
		bool closed = among(get_string(bead, "status"), "closed tombstone");

		put_flag(item, "done", closed);
		put_flag(item, "group", is_group(bead));
		put(item, "rank", get(bead, "priority"));
		epics += is_group(bead) && !closed;
		if (closed || is_group(bead))
			continue;
		put(item, "prompt", get(item, "title"));
		item_write(item, "prompt", NULL, get_string(bead, "description"));
		item_write(item, "prompt", "Design", get_string(bead, "design"));
		item_write(
		    item, "prompt", "Acceptance criteria", get_string(bead, "acceptance_criteria"));
		item_write(item, "acceptance", NULL, get_string(bead, "acceptance_criteria"));
		needs += read_readiness(item, bead, beads);
		if ((needs += read_epics(item, bead, beads)) > MOST_NEEDS)
			return too_many_needs(status);
		item_write(item, "context", "Notes", get_string(bead, "notes"));
	}
	if (epics)
		listing_note(
		    listing, "open epics that have children, and so are no tasks: %zu", epics);
	listing_sort(listing);
	return json_incref(listing);
}
