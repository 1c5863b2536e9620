#include "policy/journal/shapes.h"

#include <endian.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"

enum {
	MOST_PIECES = 32 * 1024,
	MOST_TEXT = 512 * 1024,
	MOST_DIGITS = 9, /* so that any number that fits is a valid FIELD_COUNT */
};

enum gap {
	GAP_END, /* no gap: the members end here */
	GAP_STRING,
	GAP_INSTANT,
	GAP_WHOLE,
	GAP_FRACTION,
};

/* A piece is some fixed text and the gap after it.  Pieces form a tree, whose root is piece 0. */
struct shape_piece {
	uint32_t text, length;
	enum gap gap;
	uint32_t next;        /* the first of the pieces that may follow, or 0 */
	uint32_t alternative; /* the next piece to try if this one does not match, or 0 */
};

/*
 * Skips eight bytes at a time, up to a control character, a quote, a backslash or a non-ASCII
 * byte.  It may stop earlier, within the last seven bytes.
 */
static const char *
after_plain(const char *at, const char *end)
{
	const uint64_t each = UINT64_MAX / 0xff;

	for (uint64_t bytes, found; end - at >= 8; at += 8) {
		memcpy(&bytes, at, sizeof(bytes));
		bytes = le64toh(bytes);
		found = bytes | (bytes - each * ' ') | ((bytes ^ each * '"') - each) |
		    ((bytes ^ each * '\\') - each);
		if ((found &= each * 0x80))
			return at + __builtin_ctzll(found) / 8;
	}
	return at;
}

static bool
is_one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

/*
 * Returns the length of the character or escape at `at`, or 0 if it is not allowed.  An
 * escape is allowed only where JSON requires one, so that a byte search cannot miss ordinary
 * text.
 */
static size_t
character_length(const char *at, size_t left)
{
	if (*at != '\\')
		return *at & 0x80 ? utf8_length(at, left) : *at >= ' ';
	if (left >= 2 && is_one_of(at[1], "\"\\bfnrt"))
		return 2;
	if (left >= 6 && memcmp(at, "\\u00", 4) == 0 && is_one_of(at[4], "01") &&
	    is_one_of(at[5], "0123456789ABCDEF") && memcmp(at + 4, "00", 2) != 0)
		return 6;
	return 0;
}

/*
 * The after_*() functions return the end of the value that fills a gap, or NULL if the value
 * does not fit.  The quotes around a string belong to the fixed text.
 */
static const char *
after_string(const char *start, const char *end)
{
	const char *at = start;

	for (size_t length = 1; length; at += length) {
		if ((at = after_plain(at, end)) == end)
			break;
		if (*at == '"')
			return at > start ? at : NULL;
		length = character_length(at, (size_t)(end - at));
	}
	return NULL;
}

static const char *
after_instant(struct shapes *shapes, const char *start, const char *end)
{
	const char *at = after_string(start, end);
	char text[sizeof(shapes->last_instant)] = "";
	double seconds;

	if (!at || at - start >= (ptrdiff_t)sizeof(text))
		return NULL;
	memcpy(text, start, (size_t)(at - start));
	if (memcmp(text, shapes->last_instant, sizeof(text)) != 0 && !instant_parse(text, &seconds))
		return NULL;
	memcpy(shapes->last_instant, text, sizeof(text));
	return at;
}

static const char *
after_digits(const char *at, const char *end)
{
	while (at < end && *at >= '0' && *at <= '9')
		at++;
	return at;
}

static const char *
after_number(const char *start, const char *end, bool is_fraction)
{
	const char *at = after_digits(start, end);

	if (at == start || at - start > MOST_DIGITS || (*start == '0' && at - start > 1))
		return NULL;
	if (is_fraction && (at == end || *at != '.'))
		return NULL;
	if (is_fraction && is_one_of((at = after_digits(at + 1, end))[-1], ".0"))
		return NULL;
	return at == end || *at == ',' || *at == '}' || *at == ']' ? at : NULL;
}

static const char *
after_gap(struct shapes *shapes, enum gap gap, const char *at, const char *end)
{
	switch (gap) {
	case GAP_STRING:
		return after_string(at, end);
	case GAP_INSTANT:
		return after_instant(shapes, at, end);
	case GAP_WHOLE:
	case GAP_FRACTION:
		return after_number(at, end, gap == GAP_FRACTION);
	default:
		return at == end ? at : NULL;
	}
}

static bool
starts_with_piece(
    const struct shapes *shapes, const struct shape_piece *piece, const char *at, const char *end)
{
	return (size_t)(end - at) >= piece->length &&
	    memcmp(at, shapes->text.data + piece->text, piece->length) == 0;
}

bool
shapes_fit(struct shapes *shapes, const char *members, size_t length)
{
	const char *at = members, *end = members + length;

	for (uint32_t index = shapes->count ? shapes->pieces[0].next : 0; index;) {
		const struct shape_piece *piece = &shapes->pieces[index];
		const char *after = starts_with_piece(shapes, piece, at, end)
		    ? after_gap(shapes, piece->gap, at + piece->length, end)
		    : NULL;

		if (after && piece->gap == GAP_END)
			return true;
		at = after ? after : at;
		index = after ? piece->next : piece->alternative;
	}
	return false;
}

/*
 * Finds a field whose exact value matters to the check.  It matches by name at any depth, so
 * a mistake can only turn a gap into fixed text, which is safe.
 */
static const struct field *
field_judged_by_value(const struct field *table, const char *key)
{
	const struct field *found;

	for (; table->name; table++) {
		if ((table->choices || table->type == FIELD_INSTANT) && equal(table->name, key))
			return table;
		if (table->members && (found = field_judged_by_value(table->members, key)))
			return found;
	}
	return NULL;
}

/* Returns the kind of gap for the value of `key`, or GAP_END if the value has to be fixed text. */
static enum gap
gap_for(struct shapes *shapes, const char *key, const char *value, const char *end)
{
	const struct field *field = field_judged_by_value(event_fields, key);
	bool is_instant = equal(key, "ts") || (field && field->type == FIELD_INSTANT);

	if (*value == '"' && is_instant)
		return after_instant(shapes, value + 1, end) ? GAP_INSTANT : GAP_END;
	if (field)
		return GAP_END;
	if (*value == '"')
		return after_string(value + 1, end) ? GAP_STRING : GAP_END;
	if (after_number(value, end, false))
		return GAP_WHOLE;
	return after_number(value, end, true) ? GAP_FRACTION : GAP_END;
}

/* Skips one string, number, literal or punctuation mark.  The text has to be compact JSON. */
static const char *
after_token(const char *at, const char *end)
{
	if (*at == '"') {
		for (at++; *at != '"'; at++)
			at += *at == '\\';
		return at + 1;
	}
	if (is_one_of(*at, ",:[]{}"))
		return at + 1;
	while (at < end && !is_one_of(*at, ",]}"))
		at++;
	return at;
}

/* Returns the piece with this text and gap that follows `before`, and adds it if it is new. */
static uint32_t
piece_after(struct shapes *shapes, uint32_t before, const char *text, const char *end, enum gap gap)
{
	struct shape_piece *pieces = shapes->pieces;
	uint32_t length = (uint32_t)(end - text);

	for (uint32_t index = pieces[before].next; index; index = pieces[index].alternative)
		if (pieces[index].gap == gap && pieces[index].length == length &&
		    starts_with_piece(shapes, &pieces[index], text, end))
			return index;
	pieces[shapes->count] = (struct shape_piece){ (uint32_t)shapes->text.length, length, gap,
		.alternative = pieces[before].next };
	buf_add(&shapes->text, text, length);
	return pieces[before].next = (uint32_t)shapes->count++;
}

static void
start_again(struct shapes *shapes)
{
	if (!shapes->pieces)
		shapes->pieces = xreallocarray(NULL, MOST_PIECES, sizeof(*shapes->pieces));
	shapes->pieces[0] = (struct shape_piece){ 0 };
	shapes->count = 1;
	buf_resize(&shapes->text, 0);
}

void
shapes_learn(struct shapes *shapes, const char *members, size_t length)
{
	const char *end = members + length, *fixed = members, *after;
	auto_buf struct buf key = { 0 };
	uint32_t piece = 0;

	if (!shapes->count || shapes->count > MOST_PIECES / 2 || shapes->text.length > MOST_TEXT)
		start_again(shapes);
	for (const char *at = members; at < end; at = after) {
		bool is_string = *at == '"';
		enum gap gap;

		after = after_token(at, end);
		if (is_string && after < end && *after == ':') {
			buf_resize(&key, 0);
			buf_add(&key, at + 1, (size_t)(after - at) - 2);
		} else if (!is_one_of(*at, ",:[]{}") &&
		    (gap = gap_for(shapes, buf_string(&key), at, end))) {
			if (shapes->count + 2 > MOST_PIECES)
				return;
			piece = piece_after(shapes, piece, fixed, at + is_string, gap);
			fixed = after - is_string;
		}
	}
	piece_after(shapes, piece, fixed, end, GAP_END);
}

void
shapes_release(struct shapes *shapes)
{
	free(shapes->pieces);
	buf_release(&shapes->text);
	*shapes = (struct shapes){ 0 };
}
