#include "base/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* A double represents every integer up to 2^53 exactly. */
#define LARGEST_EXACT 9007199254740992.0

json_t *
get(const json_t *object, const char *key)
{
	json_t *value = json_object_get(object, key);

	return json_is_null(value) ? NULL : value;
}

json_t *
get_path(const json_t *value, const char *path)
{
	auto_free char *copy = xstrdup(path);
	char *rest = copy, *part, *end;

	while (value && (part = strsep(&rest, "."))) {
		size_t index = strtoul(part, &end, 10);

		if (json_is_array(value) && *part && !*end)
			value = json_array_get(value, index);
		else
			value = get(value, part);
	}
	return json_is_null(value) ? NULL : (json_t *)value;
}

const char *
get_string(const json_t *object, const char *key)
{
	return json_string_value(get(object, key));
}

const char *
get_string_or(const json_t *object, const char *key, const char *otherwise)
{
	const char *string = get_string(object, key);

	return string ? string : otherwise;
}

static bool
is_whole(double number)
{
	return number >= -LARGEST_EXACT && number <= LARGEST_EXACT &&
	    number == (double)(long long)number;
}

long long
get_integer(const json_t *object, const char *key, long long otherwise)
{
	const json_t *value = get(object, key);

	if (json_is_real(value) && is_whole(json_real_value(value)))
		return (long long)json_real_value(value);
	return json_is_integer(value) ? json_integer_value(value) : otherwise;
}

double
get_number(const json_t *object, const char *key, double otherwise)
{
	const json_t *value = get(object, key);

	return json_is_number(value) ? json_number_value(value) : otherwise;
}

bool
get_flag(const json_t *object, const char *key)
{
	const json_t *value = get(object, key);

	return json_is_true(value);
}

bool
member_is(const json_t *object, const char *key, const char *string)
{
	return equal(get_string(object, key), string);
}

bool
same_member(const json_t *a, const json_t *b, const char *key)
{
	const json_t *of_a = get(a, key), *of_b = get(b, key);

	return of_a == of_b || json_equal(of_a, of_b);
}

bool
array_holds(const json_t *array, const json_t *value)
{
	each_item (item, array)
		if (json_equal(item, value))
			return true;
	return false;
}

bool
array_holds_string(const json_t *array, const char *string)
{
	each_item (item, array)
		if (equal(json_string_value(item), string))
			return true;
	return false;
}

json_t *
string_new(const char *string)
{
	return string ? json_string_nocheck(string) : json_null();
}

json_t *
string_from_buf(const struct buf *buf)
{
	return json_stringn_nocheck(buf_string(buf), buf->length);
}

json_t *
number_new(double number)
{
	return is_whole(number) ? json_integer((json_int_t)number) : json_real(number);
}

void
put_new(json_t *object, const char *key, json_t *value)
{
	json_object_set_new_nocheck(object, key, value ? value : json_null());
}

void
put(json_t *object, const char *key, const json_t *value)
{
	put_new(object, key, json_incref((json_t *)value));
}

void
put_string(json_t *object, const char *key, const char *string)
{
	put_new(object, key, string_new(string));
}

void
put_number(json_t *object, const char *key, double number)
{
	put_new(object, key, number_new(number));
}

void
put_flag(json_t *object, const char *key, bool flag)
{
	put_new(object, key, json_boolean(flag));
}

void
push_string(json_t *array, const char *string)
{
	json_array_append_new(array, string_new(string));
}

void
push_strings(json_t *array, const char *const *strings)
{
	for (; *strings; strings++)
		push_string(array, *strings);
}

char **
array_as_argv(const json_t *array)
{
	char **argv = xcalloc(json_array_size(array) + 1, sizeof(*argv));

	each_item (word, array)
		argv[word_index] = (char *)json_string_value(word);
	return argv;
}

void
copy_members(json_t *to, const json_t *from, const char *word_list)
{
	for (char *key; (key = next_word(&word_list)); free(key))
		if (get(from, key))
			put(to, key, get(from, key));
}

json_t *
json_as_utf8(const json_t *value)
{
	auto_buf struct buf text = { 0 };
	json_t *copy;

	if (json_is_string(value)) {
		add_utf8(&text, json_string_value(value), json_string_length(value));
		return string_from_buf(&text);
	}
	if (!json_is_array(value) && !json_is_object(value))
		return json_incref((json_t *)value);
	copy = json_is_array(value) ? json_array() : json_object();
	each_item (item, value)
		json_array_append_new(copy, json_as_utf8(item));
	each_member (key, member, value) {
		buf_resize(&text, 0);
		add_utf8(&text, key, strlen(key));
		put_new(copy, buf_string(&text), json_as_utf8(member));
	}
	return copy;
}

/* Escapes the C1 control characters, which Jansson leaves alone and some terminals act on. */
static int
add_piece(const char *bytes, size_t length, void *out)
{
	const char *lead;

	while (length > 1 && (lead = memchr(bytes, 0xc2, length - 1))) {
		size_t before = (size_t)(lead - bytes);

		buf_add(out, bytes, before);
		if ((unsigned char)lead[1] < 0xa0)
			buf_printf(out, "\\u%04X", (unsigned char)lead[1]);
		else
			buf_add(out, lead, 2);
		bytes += before + 2;
		length -= before + 2;
	}
	buf_add(out, bytes, length);
	return 0;
}

void
add_json(struct buf *out, const json_t *value)
{
	const size_t flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
	size_t start = out->length;

	if (json_dump_callback(value ? value : json_null(), add_piece, out, flags) != 0) {
		json_auto_t *mended = json_as_utf8(value);

		buf_resize(out, start);
		json_dump_callback(mended, add_piece, out, flags);
	}
}

void
add_nul_list(struct buf *out, const json_t *strings)
{
	each_item (item, strings)
		buf_add(out, json_string_value(item), json_string_length(item) + 1);
	each_member (key, value, strings)
		buf_add(out, key, strlen(key) + 1);
}

json_t *
split_nul_list(const struct buf *bytes)
{
	json_t *list = json_array();

	for (size_t at = 0; at < bytes->length; at += strlen(bytes->data + at) + 1)
		if (bytes->data[at])
			push_string(list, bytes->data + at);
	return list;
}
