#include "policy/import/listing.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/plan/describe.h"
#include "policy/plan/waves.h"

json_t *
listing_new(const char *format, bool serial)
{
	return json_pack("{ss sb s[] s[]}", "format", format, "serial", serial, "items", "notes");
}

void
listing_note(json_t *listing, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	describe_line(get(listing, "notes"), xvformat(format, args));
	va_end(args);
}

bool
listing_fits(const json_t *listing, struct status *status)
{
	size_t open = 0;

	each_item (item, get(listing, "items"))
		open += !get_flag(item, "done");
	return open <= STREAM_LIMIT ||
	    bad_input(status, "%zu open items are over the limit of 10,000: split the file", open);
}

void *
too_many_needs(struct status *status)
{
	return bad_input(status, "its dependencies are over the limit of 200,000: split the file");
}

json_t *
item_add(json_t *listing, const char *key, const char *title, size_t line)
{
	auto_buf struct buf words = { 0 };
	json_t *item = json_object();

	for (const char *at = title; *at; at++) {
		if (isspace((unsigned char)*at))
			continue;
		if (words.length && isspace((unsigned char)at[-1]))
			buf_putc(&words, ' ');
		buf_putc(&words, *at);
	}
	put_string(item, "key", key);
	put_new(item, "title", string_from_buf(&words));
	put_number(item, "line", (double)line);
	json_array_append_new(get(listing, "items"), item);
	return item;
}

json_t *
item_need(json_t *item, const char *key, size_t line)
{
	json_t *need = json_pack("{so sI}", "key", string_new(key), "line", (json_int_t)line);

	json_array_append_new(get_array(item, "needs"), need);
	return need;
}

void
need_unread(json_t *listing, const json_t *item, size_t line)
{
	if (get_flag(item, "done"))
		return;
	listing_note(listing,
	    "line %zu does not name its dependencies with certainty, so the tasks run in order",
	    line);
	put_flag(listing, "unsure", true);
}

void
item_alias(json_t *item, const char *key, bool done)
{
	put_flag(get_object(item, "aliases"), key, done);
}

void
item_write(json_t *item, const char *member, const char *label, const char *text)
{
	auto_buf struct buf whole = { 0 };

	if (says_nothing(text))
		return;
	if (get(item, member))
		buf_printf(&whole, "%s\n\n", get_string(item, member));
	if (label)
		buf_printf(&whole, "%s:\n", label);
	for (; *text; text++)
		if (*text != '\r' || text[1] != '\n')
			buf_putc(&whole, *text);
	while (whole.length && isspace((unsigned char)whole.data[whole.length - 1]))
		buf_resize(&whole, whole.length - 1);
	put_new(item, member, string_from_buf(&whole));
}

void *
locate_line(const json_t *item, struct status *status)
{
	long long line = get_integer(item, "line", 0);

	return line ? status_locate(status, "line %lld", line) : NULL;
}

char *
key_from_json(const json_t *id)
{
	/* Task Master's users also write a subtask's id as a number, such as 3.2. */
	if (json_is_number(id))
		return xformat("%.15g", json_number_value(id));
	return says_nothing(json_string_value(id)) ? NULL : xstrdup(json_string_value(id));
}

/* Agents write these files too, and some put a number in quotes. */
static double
rank_of(const json_t *item)
{
	const char *digits = get_string_or(item, "rank", "");

	if (*digits && !digits[strspn(digits, "0123456789")])
		return strtod(digits, NULL);
	return get_number(item, "rank", INFINITY);
}

struct ranked {
	double rank;
	size_t place;
};

static int
by_rank(const void *left, const void *right)
{
	const struct ranked *a = left, *b = right;

	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	return a->place < b->place ? -1 : 1;
}

void
listing_sort(json_t *listing)
{
	const json_t *items = get(listing, "items");
	size_t count = json_array_size(items);
	auto_free struct ranked *order = xcalloc(count + 1, sizeof(*order));
	json_t *sorted = json_array();

	each_item (item, items)
		order[item_index] = (struct ranked){ rank_of(item), item_index };
	qsort(order, count, sizeof(*order), by_rank);
	for (size_t i = 0; i < count; i++)
		json_array_append(sorted, json_array_get(items, order[i].place));
	put_new(listing, "items", sorted);
}
