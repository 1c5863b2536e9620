#include "base/field.h"

#include <limits.h>
#include <string.h>

#include "base/instant.h"
#include "base/text.h"

enum {
	LARGEST_COUNT = 1000000000,
	/* A shorter name is often one letter from another real field, as check is from checks. */
	SHORTEST_WITH_A_TYPO = 8,
};

static bool check_object(const struct field *, const json_t *, bool strict, struct status *);

const struct field *
field_find(const struct field *table, const char *name)
{
	for (; table && table->name; table++)
		if (equal(table->name, name))
			return table;
	return NULL;
}

const char *
field_expects(const struct field *field)
{
	static const char *const words[] = {
		[FIELD_STRING] = "a string",
		[FIELD_TEXT] = "a string",
		[FIELD_FLAG] = "true or false",
		[FIELD_INTEGER] = "a whole number",
		[FIELD_COUNT] = "a whole number from 0 to 1000000000",
		[FIELD_NUMBER] = "a number, 0 or more",
		[FIELD_INSTANT] = "a time such as 2030-01-31T22:00:00Z",
		[FIELD_STRINGS] = "an array of strings",
		[FIELD_OBJECT] = "an object",
		[FIELD_OBJECTS] = "an array of objects",
		[FIELD_ANY] = "a value",
	};

	return words[field->type];
}

char *
field_names(const struct field *table)
{
	struct buf names = { 0 };

	for (; table && table->name; table++)
		buf_printf(&names, "%s%s", names.length ? " " : "", table->name);
	return buf_take(&names);
}

static bool
is_plain_string(const json_t *value)
{
	return json_is_string(value) &&
	    strlen(json_string_value(value)) == json_string_length(value);
}

static bool
has_type(const json_t *object, const struct field *field)
{
	const json_t *value = get(object, field->name);
	long long whole = get_integer(object, field->name, LLONG_MIN);
	double seconds;

	switch (field->type) {
	case FIELD_STRING:
		return is_plain_string(value);
	case FIELD_TEXT:
		return json_is_string(value) || get_string(value, "sha256");
	case FIELD_FLAG:
		return json_is_boolean(value);
	case FIELD_INTEGER:
		return whole != LLONG_MIN;
	case FIELD_COUNT:
		return whole >= 0 && whole <= LARGEST_COUNT;
	case FIELD_NUMBER:
		return json_is_number(value) && json_number_value(value) >= 0;
	case FIELD_INSTANT:
		return instant_from_json(value, &seconds);
	case FIELD_OBJECT:
		return json_is_object(value);
	case FIELD_STRINGS:
	case FIELD_OBJECTS:
		each_item (item, value)
			if (field->type == FIELD_STRINGS ? !is_plain_string(item)
							 : !json_is_object(item))
				return false;
		return json_is_array(value);
	default:
		return true;
	}
}

static bool
check_field(const struct field *field, const json_t *object, bool strict, struct status *status)
{
	const json_t *value = get(object, field->name);

	if (!value && field->required)
		return bad_input(
		    status, "%s is missing: expected %s", field->name, field_expects(field));
	if (!value)
		return true;
	if (!has_type(object, field))
		return bad_input(status, "%s: expected %s", field->name, field_expects(field));
	if (field->choices && !among(json_string_value(value), field->choices))
		return bad_input(status, "%s: expected one of %s, not \"%.80s\"", field->name,
		    field->choices, json_string_value(value));
	if (!field->members)
		return true;
	if (json_is_object(value) && !check_object(field->members, value, strict, status))
		return status_locate(status, "%s", field->name);
	each_item (item, value)
		if (!check_object(field->members, item, strict, status))
			return status_locate(status, "%s.%zu", field->name, item_index);
	return true;
}

static bool
refuse_unknown(const struct field *table, const char *key, struct status *status)
{
	auto_free char *names = field_names(table);
	auto_free char *meant = likely_spelling(key, names);

	if (meant)
		return bad_input(status, "unknown key \"%.80s\": did you mean \"%s\"?", key, meant);
	return bad_input(status, "unknown key \"%.80s\": expected one of %s", key, names);
}

static bool
is_near_miss(const struct field *table, const json_t *object, const char *key)
{
	int allowed = strlen(key) >= SHORTEST_WITH_A_TYPO;

	for (; table && table->name; table++)
		if (!json_object_get(object, table->name) &&
		    spelling_distance(key, table->name) <= allowed)
			return true;
	return false;
}

static bool
check_object(const struct field *table, const json_t *object, bool strict, struct status *status)
{
	if (!json_is_object(object))
		return bad_input(status, "expected an object");
	if (strict || !get(object, "schema_version"))
		each_member (key, value, object)
			if (!field_find(table, key) && (strict || is_near_miss(table, object, key)))
				return refuse_unknown(table, key, status);
	for (; table && table->name; table++)
		if (!check_field(table, object, strict, status))
			return false;
	return true;
}

bool
fields_check(const struct field *table, const json_t *object, struct status *status)
{
	return check_object(table, object, false, status);
}

bool
fields_check_strictly(const struct field *table, const json_t *object, struct status *status)
{
	return check_object(table, object, true, status);
}
