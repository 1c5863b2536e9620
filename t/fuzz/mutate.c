/*
 * Jansson is not instrumented, so libFuzzer alone mostly makes text that is not JSON.  Half
 * the time this changes one value of one line instead, which reaches what lies behind the parser.
 */
#include <string.h>

#include "harness.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed);

static const char *const odd_values[] = { "null", "true", "false", "0", "-1", "1", "0.5",
	"1000000000", "2147483648", "9223372036854775807", "-9223372036854775808", "1e308",
	"-1e308", "\"\"", "\"\\u001b[2J\\u009b\"", "\"a\\u0000b\"", "\"9999-12-31T23:59:59Z\"",
	"\"1970-01-01T00:00:00Z\"", "[]", "[null]", "[\"\"]", "[{}]", "[[1]]", "{}" };

static unsigned long long dice;

static size_t
roll(size_t sides)
{
	dice = dice * 6364136223846793005ULL + 1442695040888963407ULL;
	return sides ? (size_t)(dice >> 33) % sides : 0;
}

/* Adds [parent, key or index, value] for each value inside. */
static void
list_places(json_t *places, json_t *parent)
{
	each_item (item, parent) {
		json_array_append_new(
		    places, json_pack("[O I O]", parent, (json_int_t)item_index, item));
		list_places(places, item);
	}
	each_member (key, value, parent) {
		json_array_append_new(places, json_pack("[O s O]", parent, key, value));
		list_places(places, value);
	}
}

/* The first JSON value on some line.  `from` and `to` get its place. */
static json_t *
some_value(const char *text, size_t length, size_t *from, size_t *to)
{
	const char *line = memrchr(text, '\n', roll(length)), *brace;
	json_error_t error;
	json_t *value;

	line = line ? line : text;
	if (!(brace = memchr(line, '{', length - (size_t)(line - text))))
		return NULL;
	*from = (size_t)(brace - text);
	value = json_loadb(brace, length - *from, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
	*to = *from + (size_t)error.position;
	return value;
}

static json_t *
some_place(json_t *value)
{
	json_auto_t *places = json_array();

	list_places(places, value);
	return json_incref(json_array_get(places, roll(json_array_size(places))));
}

static json_t *
new_value(const json_t *old, const json_t *other)
{
	uint8_t text[256];
	size_t length = json_string_length(old);

	if (length && length < sizeof(text) && roll(2)) {
		memcpy(text, json_string_value(old), length);
		return json_stringn_nocheck(
		    (char *)text, LLVMFuzzerMutate(text, length, sizeof(text)));
	}
	if (other && roll(2))
		return json_deep_copy(other);
	return json_loads(
	    odd_values[roll(COUNT(odd_values))], JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
}

static void
change(const json_t *place, const json_t *other)
{
	json_t *parent = json_array_get(place, 0), *where = json_array_get(place, 1);
	json_t *other_key = json_array_get(other, 1), *other_value = json_array_get(other, 2);

	if (json_is_array(parent))
		(roll(2) ? json_array_set_new : json_array_insert_new)(parent,
		    (size_t)json_integer_value(where),
		    new_value(json_array_get(place, 2), other_value));
	else if (json_is_string(other_key) && !roll(3))
		put_new(parent, json_string_value(other_key), json_deep_copy(other_value));
	else if (!roll(6))
		json_object_del(parent, json_string_value(where));
	else
		put_new(parent, json_string_value(where),
		    new_value(json_array_get(place, 2), other_value));
}

size_t
LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed)
{
	json_auto_t *donor = NULL, *value = NULL, *place = NULL, *other = NULL;
	auto_buf struct buf text = { 0 };
	size_t from = 0, to = 0;

	dice = seed;
	donor = some_value((char *)bytes, length, &from, &to);
	value = some_value((char *)bytes, length, &from, &to);
	if (roll(2) || !(place = some_place(value)))
		return LLVMFuzzerMutate(bytes, length, room);
	change(place, other = some_place(donor));
	buf_add(&text, bytes, from);
	add_json(&text, value);
	buf_add(&text, bytes + to, length - to);
	if (text.length > room)
		return LLVMFuzzerMutate(bytes, length, room);
	memcpy(bytes, text.data, text.length);
	return text.length;
}
