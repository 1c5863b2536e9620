#include "policy/import/order.h"

#include <stdlib.h>

#include "base/text.h"
#include "policy/import/listing.h"
#include "policy/plan/run_name.h"

/* Every task of a stage lists every task of the previous stage, so wide stages are split. */
#define WIDEST_STAGE 16

struct order {
	json_t *listing;
	const json_t *items;
	json_t *by_key;    /* maps a key to the indexes of the items that have it */
	json_t *by_alias;  /* maps an alias to the indexes of the items in which it is open */
	json_t *by_number; /* maps a bullet's number to the indexes of the items with it */
	json_t *by_id;
	json_t *tasks;
	size_t needs;
};

static char *
first_name(const json_t *item)
{
	const char *key = get_string(item, "key");

	return key ? id_from_key(key) : id_from_title(get_string(item, "title"));
}

/* The first item with a name keeps it, so that adding items below never renames a landed task. */
void
items_name(json_t *listing)
{
	json_auto_t *counts = json_object();

	each_item (item, get(listing, "items")) {
		auto_free char *base = first_name(item), *id = xstrdup(base);

		while (get(counts, id)) {
			long long count = get_integer(counts, base, 1) + 1;

			put_number(counts, base, (double)count);
			free(id);
			id = xformat("%s_%lld", base, count);
		}
		if (!equal(id, base) && get(item, "key") && !get_flag(item, "done"))
			listing_note(
			    listing, "the id %s is repeated, so one item is called %s", base, id);
		else if (!equal(id, base) && !get(item, "key"))
			listing_note(listing,
			    "line %lld is called %s, since one above is %s: if the upper one is "
			    "the newer, reword it",
			    get_integer(item, "line", 0), id, base);
		put_number(counts, id, 1);
		put_string(item, "id", id);
	}
}

static void
index_items(struct order *order)
{
	each_item (item, order->items) {
		json_auto_t *index = json_integer((json_int_t)item_index);

		put(order->by_id, get_string(item, "id"), item);
		/* A group can be referred to even if none of its items is open. */
		if (get_flag(item, "group"))
			get_array(order->by_alias, get_string(item, "key"));
		else if (get(item, "key"))
			json_array_append(get_array(order->by_key, get_string(item, "key")), index);
		else if (get(item, "number"))
			json_array_append(
			    get_array(order->by_number, get_string(item, "number")), index);
		each_member (key, done, get(item, "aliases")) {
			json_t *indexes = get_array(order->by_alias, key);

			if (!json_is_true(done))
				json_array_append(indexes, index);
		}
	}
}

/* A plan whose heading says "Task 3" often refers to that task as T3. */
static const json_t *
items_called(const struct order *order, const char *key)
{
	const json_t *found = get(order->by_key, key);

	if (!found && !(found = get(order->by_alias, key)) && *key == 'T')
		found = get(order->by_key, key + 1);
	return found ? found : get(order->by_number, key);
}

/* "3.11" may be a version, and the numbers of bullets may start again in each section. */
static bool
is_unclear(const struct order *order, const json_t *need, const char *member)
{
	const char *key = get_string(need, member);
	const json_t *found = key ? items_called(order, key) : NULL;

	if (!found)
		return key && get_flag(need, "doubtful");
	return found == get(order->by_number, key) && json_array_size(found) > 1;
}

static const json_t *
look_up(const struct order *order, const json_t *item, const json_t *need, const char *member,
    struct status *status)
{
	const char *key = get_string(need, member);
	const json_t *found = items_called(order, key);

	if (found)
		return found;
	bad_input(status,
	    "%.80s names %.80s, which is not in the file: correct or remove that dependency",
	    get_string_or(item, "key", get_string(item, "id")), key);
	return locate_line(need, status);
}

static bool
is_open(const json_t *item)
{
	return !get_flag(item, "done") && !get_flag(item, "group");
}

/*
 * The parts of two items may depend on each other in both directions.  A part's need is
 * therefore kept only if it agrees with the listed order.
 */
static bool
add_wait(struct order *order, size_t own, size_t other, const json_t *need, struct status *status)
{
	size_t late = get_flag(need, "reversed") ? other : own, early = own + other - late;
	json_t *waiting = json_array_get(order->items, late);
	const json_t *needed = json_array_get(order->items, early);

	if (++order->needs > MOST_NEEDS)
		return too_many_needs(status);
	if (!is_open(waiting) || !is_open(needed))
		return true;
	if (get_flag(need, "ofPart") && early > late) {
		listing_note(order->listing,
		    "a part of %s needs %s, which comes later, and does not wait for it",
		    get_string(waiting, "id"), get_string(needed, "id"));
		return true;
	}
	put(get_object(waiting, "waits"), get_string(needed, "id"), need);
	return true;
}

static size_t
index_at(const json_t *indexes, size_t at)
{
	return (size_t)json_integer_value(json_array_get(indexes, at));
}

static bool
resolve(struct order *order, size_t own, const json_t *need, struct status *status)
{
	const json_t *item = json_array_get(order->items, own), *last = NULL;
	const json_t *first = look_up(order, item, need, "key", status);
	const char *key = get_string(need, "key");
	/* A reference to the item itself is ignored, unless it is exactly the item's own key. */
	bool names_itself = member_is(item, "key", key) && json_array_size(first) == 1 &&
	    !get_flag(need, "ofPart") && !get(need, "last");

	if (!first || (get(need, "last") && !(last = look_up(order, item, need, "last", status))))
		return false;
	if (!get(order->by_key, key) && get(get(item, "aliases"), key) && !last)
		return true;
	for (size_t i = 0; i < json_array_size(first) + json_array_size(last); i++) {
		size_t other = i < json_array_size(first)
		    ? index_at(first, i)
		    : index_at(last, i - json_array_size(first));

		if ((other != own || names_itself) && !add_wait(order, own, other, need, status))
			return false;
	}
	for (size_t other = index_at(first, 0) + 1;
	     json_array_size(first) && other < index_at(last, 0); other++)
		if (other != own && !add_wait(order, own, other, need, status))
			return false;
	return true;
}

static bool
place(struct order *order, json_t *item, struct status *status)
{
	const char *id = get_string(item, "id");

	if (get(item, "placed"))
		return true;
	put_flag(item, "placed", false);
	/* A "blocked" item can still run if the file says which items it is waiting for. */
	if (member_is(item, "held", "blocked") && get(item, "waits"))
		json_object_del(item, "held");
	each_member (other, need, get(item, "waits")) {
		json_t *needed = get(order->by_id, other);

		if (json_is_false(get(needed, "placed"))) {
			bad_input(status,
			    "%s needs %s, which closes a cycle: remove one dependency", id, other);
			return locate_line(need, status);
		}
		if (!place(order, needed, status))
			return false;
		if (get(needed, "held") && !get(item, "held"))
			put_new(item, "held", json_sprintf("waiting for %s", other));
		push_string(get_array(item, "blockedBy"), other);
	}
	put_flag(item, "placed", true);
	if (get(item, "held"))
		listing_note(
		    order->listing, "%s is left out: it is %s", id, get_string(item, "held"));
	else
		json_array_append(order->tasks, item);
	return true;
}

static void
put_in_series(const json_t *tasks, size_t widest)
{
	json_auto_t *before = NULL, *stage = json_array();

	each_item (task, tasks) {
		if (task_index &&
		    (!get(task, "stage") || json_array_size(stage) == widest ||
			!same_member(task, json_array_get(tasks, task_index - 1), "stage"))) {
			json_decref(before);
			before = stage;
			stage = json_array();
		}
		put(task, "after", before);
		json_array_append(stage, get(task, "id"));
	}
}

json_t *
items_order(json_t *listing, struct status *status)
{
	json_auto_t *by_key = json_object(), *by_alias = json_object(), *by_id = json_object();
	json_auto_t *by_number = json_object(), *tasks = json_array();
	struct order order = { listing, get(listing, "items"), by_key, by_alias, by_number, by_id,
		tasks };

	index_items(&order);
	each_item (item, order.items)
		each_item (need, is_open(item) ? get(item, "needs") : NULL)
			if (is_unclear(&order, need, "key") || is_unclear(&order, need, "last"))
				need_unread(listing, item, (size_t)get_integer(need, "line", 0));
			else if (!resolve(&order, item_index, need, status))
				return NULL;
	each_item (item, order.items)
		if (is_open(item) && !place(&order, item, status))
			return NULL;
	if (get_flag(listing, "serial") || get_flag(listing, "unsure"))
		put_in_series(tasks, get_flag(listing, "unsure") ? 1 : WIDEST_STAGE);
	return json_incref(tasks);
}
