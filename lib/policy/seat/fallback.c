#include "policy/seat/fallback.h"

#include <stdlib.h>

#include "base/text.h"
#include "policy/seat/binding.h"
#include "policy/seat/preset.h"

enum {
	LONGEST_CHAIN = 4
};

/* A fallback can help only when the provider does not answer. */
static const char eligible_failures[] = "engine-down timeout-repeated";

static const json_t *
seat_binding(const json_t *request, const char *name, struct status *status)
{
	const json_t *seats = get(get(request, "preset"), "seats");
	const json_t *binding = seat_at_tier(get(seats, name), get_string(request, "tier"));
	auto_buf struct buf names = { 0 };

	if (binding)
		return binding;
	if (get(seats, name))
		return bad_input(status,
		    "seat \"%.80s\" has no binding for this tier: give it a medium one", name);
	each_member (known, seat, seats)
		buf_printf(&names, " %s", known);
	return bad_input(status, "unknown seat \"%.80s\": the preset has%s", name,
	    names.length ? names.data : " none");
}

/* Each call adds a binding or fails, so the recursion is no deeper than LONGEST_CHAIN. */
static bool
extend(json_t *chain, const json_t *link, const json_t *request, struct status *status)
{
	json_auto_t *binding = NULL, *fallbacks = NULL;

	if (json_is_string(link) &&
	    !(link = seat_binding(request, json_string_value(link), status)))
		return false;
	binding = binding_normalise(link, request);
	if (binding_find(chain, binding))
		return bad_input(status, "a cycle: %s with model %s comes twice; remove a fallback",
		    get_string(binding, "wrapper"), get_string_or(binding, "model", "null"));
	if (json_array_size(chain) == LONGEST_CHAIN)
		return bad_input(status, "%s is a fifth binding: a chain has four at most",
		    get_string(binding, "wrapper"));
	json_array_append(chain, binding);
	fallbacks = fallbacks_of(link);
	each_item (fallback, fallbacks)
		if (!extend(chain, fallback, request, status))
			return false;
	return true;
}

json_t *
seat_chain(const json_t *request, const char *seat_name, struct status *status)
{
	bool coder_plans =
	    equal(seat_name, "planner") && !get_path(request, "preset.seats.planner");
	const json_t *first = seat_binding(request, coder_plans ? "coder" : seat_name, status);
	json_auto_t *chain = json_array();

	if (!first)
		return NULL;
	if (!extend(chain, first, request, status))
		return status_locate(status, "the chain of %.80s", seat_name);
	return json_incref(chain);
}

bool
preset_check_chains(const json_t *preset, struct status *status)
{
	json_auto_t *request = json_pack("{sO ss}", "preset", preset, "model", ROUTED_MODEL);
	static const char *const tiers[] = { "medium", "low", "high" };
	const char *usual = USUAL_SEATS;

	for (char *name; (name = next_word(&usual)); free(name))
		if (!get(get(preset, "seats"), name)) {
			bad_input(status, "seats: %s is missing: a preset has " USUAL_SEATS, name);
			free(name);
			return false;
		}
	for (size_t i = 0; i < COUNT(tiers); i++) {
		put_string(request, "tier", tiers[i]);
		each_member (name, seat, get(preset, "seats")) {
			json_auto_t *chain = seat_chain(request, name, status);

			if (!chain)
				return false;
		}
	}
	return true;
}

json_t *
chain_decide(const json_t *request, struct status *status)
{
	const char *failure = get_string(request, "failureKind");
	json_auto_t *chain = NULL;

	if (!preset_check_shape(get(request, "preset"), status) ||
	    !(chain = seat_chain(request, get_string(request, "seatName"), status)))
		return NULL;
	if (!failure || among(failure, eligible_failures))
		return json_pack("{sO}", "chain", chain);
	status->code = EXIT_NO;
	return json_pack("{ss}", "reason", "ineligible_failure");
}

json_t *
binding_decide(const json_t *request, struct status *status)
{
	const json_t *preset = get(request, "preset"), *found;
	json_auto_t *wanted = binding_normalise(get(request, "binding"), request);
	json_auto_t *written = NULL, *known = NULL;

	if (!preset_check_shape(preset, status) ||
	    !(known = seat_chain(request, get_string(request, "seatName"), status)))
		return NULL;
	written = preset_bindings(preset, get_string(request, "tier"));
	each_item (binding, written)
		json_array_append_new(known, binding_normalise(binding, request));
	found = binding_find(known, wanted);
	status->code = found ? EXIT_YES : EXIT_NO;
	return json_pack("{sO?}", "binding", found);
}
