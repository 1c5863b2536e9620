#include "base/containers.h"

json_t *
get_array(json_t *object, const char *key)
{
	if (!get(object, key))
		put_new(object, key, json_array());
	return get(object, key);
}

json_t *
get_object(json_t *object, const char *key)
{
	if (!get(object, key))
		put_new(object, key, json_object());
	return get(object, key);
}

const json_t *
get_item_with(const json_t *array, const char *key, const char *value)
{
	each_item (item, array)
		if (member_is(item, key, value))
			return item;
	return NULL;
}

json_t *
keys_of(const json_t *object)
{
	json_t *keys = json_array();

	each_member (key, value, object)
		push_string(keys, key);
	return keys;
}

void
push_once(json_t *array, const json_t *value)
{
	if (!array_holds(array, value))
		json_array_append(array, (json_t *)value);
}

void
add_joined(struct buf *out, const json_t *strings, const char *separator)
{
	each_item (string, strings)
		buf_printf(out, "%s%s", string_index ? separator : "", json_string_value(string));
}

void
replace_reference(json_t **kept, const json_t *value)
{
	json_t *old = *kept;

	*kept = json_incref((json_t *)value);
	json_decref(old);
}
