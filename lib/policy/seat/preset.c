#include "policy/seat/preset.h"

#include <string.h>

#include "base/field.h"
#include "base/text.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"

static const struct field preset_fields[] = {
	{ "schema_version", FIELD_INTEGER },
	{ "name", FIELD_STRING },
	{ "description", FIELD_STRING },
	{ "requireIndependent", FIELD_FLAG },
	{ "fallbackAfterParkSeconds", FIELD_NUMBER },
	{ "probe", FIELD_FLAG },
	{ "seats", FIELD_OBJECT, .required = true },
	{ 0 },
};

static const struct field binding_fields[] = {
	{ "wrapper", FIELD_STRING, .required = true },
	{ "model", FIELD_STRING },
	{ "provider", FIELD_STRING },
	{ "timeout", FIELD_NUMBER },
	{ "env", FIELD_OBJECT },
	{ "writable", FIELD_STRINGS },
	{ "probe", FIELD_FLAG },
	{ "fallback", FIELD_ANY },
	{ 0 },
};

static const struct field tier_fields[] = {
	{ "low", FIELD_OBJECT },
	{ "medium", FIELD_OBJECT },
	{ "high", FIELD_OBJECT },
	{ "fast", FIELD_OBJECT },
	{ "development", FIELD_OBJECT },
	{ "planning", FIELD_OBJECT },
	{ 0 },
};

/* Each tier has two names.  The first row is the default. */
static const char *const tiers[][2] = {
	{ "medium", "development" },
	{ "low", "fast" },
	{ "high", "planning" },
};

static bool
is_tiered(const json_t *seat)
{
	each_member (key, value, seat)
		if (among(key, TIER_WORDS))
			return !get(seat, "wrapper");
	return false;
}

static const json_t *
tier_member(const json_t *seat, size_t row)
{
	const json_t *binding = get(seat, tiers[row][0]);

	return binding ? binding : get(seat, tiers[row][1]);
}

const json_t *
seat_at_tier(const json_t *seat, const char *tier)
{
	if (!is_tiered(seat))
		return seat;
	for (size_t i = 0; i < COUNT(tiers); i++)
		if ((equal(tier, tiers[i][0]) || equal(tier, tiers[i][1])) && tier_member(seat, i))
			return tier_member(seat, i);
	return tier_member(seat, 0);
}

json_t *
fallbacks_of(const json_t *binding)
{
	json_t *fallback = get(binding, "fallback");

	if (!fallback)
		return json_array();
	return json_is_array(fallback) ? json_incref(fallback) : json_pack("[O]", fallback);
}

static bool
check_members(const struct field *table, const json_t *object, struct status *status)
{
	if (!fields_check_strictly(table, object, status))
		return false;
	each_member (key, value, object)
		if ((json_is_null(value) && !equal(key, "model")) ||
		    equal(json_string_value(value), ""))
			return bad_input(
			    status, "%s is empty: give it a value or leave it out", key);
	return true;
}

static bool
check_env(const json_t *env, struct status *status)
{
	each_member (name, value, env) {
		if (!strspn(name, LETTERS) || name[strspn(name, LETTERS "0123456789")])
			return bad_input(status, "env: \"%.80s\" is not a variable's name", name);
		if (!json_is_string(value) ||
		    strlen(json_string_value(value)) != json_string_length(value))
			return bad_input(status, "env: %.80s: expected a string", name);
	}
	return true;
}

static bool
check_binding(const json_t *binding, struct status *status)
{
	json_auto_t *fallbacks = fallbacks_of(binding);

	if (!check_members(binding_fields, binding, status) ||
	    !check_env(get(binding, "env"), status))
		return false;
	if (get_number(binding, "timeout", 1) <= 0)
		return bad_input(status, "timeout: expected a number of seconds above 0");
	each_item (path, get(binding, "writable"))
		if (!starts_with(json_string_value(path), "/") &&
		    !starts_with(json_string_value(path), "~/"))
			return bad_input(status, "writable: \"%.80s\" has to start with / or ~/",
			    json_string_value(path));
	each_item (fallback, fallbacks) {
		if (!json_is_string(fallback) && !json_is_object(fallback))
			return bad_input(status,
			    "fallback: expected a seat's name, a binding or an array of them");
		if (json_is_object(fallback) && !check_binding(fallback, status))
			return json_is_array(get(binding, "fallback"))
			    ? status_locate(status, "fallback.%zu", fallback_index)
			    : status_locate(status, "fallback");
	}
	return true;
}

static bool
check_seat(const json_t *seat, struct status *status)
{
	if (!is_tiered(seat))
		return check_binding(seat, status);
	if (!check_members(tier_fields, seat, status))
		return false;
	for (size_t i = 0; i < COUNT(tiers); i++)
		if (get(seat, tiers[i][0]) && get(seat, tiers[i][1]))
			return bad_input(status, "%s and %s are the same tier: keep one",
			    tiers[i][0], tiers[i][1]);
	each_member (tier, binding, seat)
		if (!check_binding(binding, status))
			return status_locate(status, "%s", tier);
	return true;
}

bool
preset_check_shape(const json_t *preset, struct status *status)
{
	if (get_integer(preset, "schema_version", 1) != 1)
		return bad_input(status, "schema_version: this release reads only version 1");
	if (!check_members(preset_fields, preset, status))
		return false;
	each_member (name, seat, get(preset, "seats"))
		if (!check_seat(seat, status))
			return status_locate(status, "seats.%.80s", name);
	return true;
}

static void
collect(json_t *bindings, const json_t *binding)
{
	json_auto_t *fallbacks = fallbacks_of(binding);

	if (json_is_object(binding))
		json_array_append(bindings, (json_t *)binding);
	each_item (fallback, fallbacks)
		collect(bindings, fallback);
}

json_t *
preset_bindings(const json_t *preset, const char *tier)
{
	json_t *bindings = json_array();

	each_member (name, seat, get(preset, "seats"))
		collect(bindings, seat_at_tier(seat, tier));
	each_member (name, seat, get(preset, "seats"))
		each_member (word, binding, is_tiered(seat) ? seat : NULL)
			if (binding != seat_at_tier(seat, tier))
				collect(bindings, binding);
	return bindings;
}
