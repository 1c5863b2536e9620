#include "policy/seat/reviewer.h"

#include "policy/seat/binding.h"
#include "policy/seat/fallback.h"
#include "policy/seat/preset.h"

static json_t *
normalise_all(const json_t *bindings, const json_t *request)
{
	json_t *normal = json_array();

	each_item (binding, bindings)
		json_array_append_new(normal, binding_normalise(binding, request));
	return normal;
}

/*
 * A binding that the preset has is completed from the preset, so a request needs only its
 * identity.
 */
static json_t *
healthy_bindings(const json_t *request)
{
	const json_t *given = get(request, "healthyBindings");
	json_auto_t *written = preset_bindings(get(request, "preset"), get_string(request, "tier"));
	json_auto_t *known = normalise_all(written, request);
	json_auto_t *named = normalise_all(given ? given : written, request);
	json_auto_t *unhealthy = normalise_all(get(request, "unhealthyBindings"), request);
	json_t *healthy = json_array();

	each_item (binding, named) {
		if (binding_find(known, binding))
			json_object_del(binding, "probe");
		json_object_update(binding, binding_find(known, binding));
		if (!binding_find(unhealthy, binding))
			json_array_append(healthy, binding);
	}
	return healthy;
}

static bool
is_independent(const json_t *binding, const json_t *authors, bool by_provider)
{
	each_item (author, authors)
		if (same_member(binding, author, "provider") &&
		    (by_provider || same_member(binding, author, "model")))
			return false;
	return true;
}

static const json_t *
independent_of(const json_t *authors, const json_t *chain, const json_t *healthy)
{
	json_auto_t *coder = json_pack("[O]", json_array_get(authors, 0));

	each_item (binding, chain)
		if (binding_find(healthy, binding) && is_independent(binding, authors, false))
			return binding;
	each_item (binding, healthy)
		if (is_independent(binding, authors, true))
			return binding;
	each_item (binding, healthy)
		if (is_independent(binding, authors, false) && is_independent(binding, coder, true))
			return binding;
	each_item (binding, healthy)
		if (is_independent(binding, authors, false))
			return binding;
	return NULL;
}

static json_t *
no_reviewer(const char *reason, struct status *status)
{
	status->code = EXIT_NO;
	return json_pack("{sn sb ss}", "binding", "independent", false, "reason", reason);
}

json_t *
reviewer_decide(const json_t *request, struct status *status)
{
	const json_t *preset = get(request, "preset"), *choice;
	json_auto_t *coder =
	    json_pack("[o]", binding_normalise(get(request, "coderBinding"), request));
	json_auto_t *authors = normalise_all(get(request, "authors"), request);
	json_auto_t *chain = NULL, *healthy = NULL;

	if (preset && !preset_check_shape(preset, status))
		return NULL;
	if (get_path(preset, "seats.reviewer") &&
	    !(chain = seat_chain(request, "reviewer", status)))
		return NULL;
	healthy = healthy_bindings(request);
	json_array_insert(authors, 0, json_array_get(coder, 0));
	if ((choice = independent_of(authors, chain, healthy)) ||
	    (choice = independent_of(coder, chain, healthy)))
		return json_pack("{sO sb}", "binding", choice, "independent", true);
	/* Every remaining binding has the coder's provider and model. */
	if (!(choice = binding_find(healthy, json_array_get(coder, 0))) &&
	    !(choice = json_array_get(healthy, 0)))
		return no_reviewer("none_healthy", status);
	if (get_flag(preset, "requireIndependent"))
		return no_reviewer("none_independent", status);
	return json_pack("{sO sb}", "binding", choice, "independent", false);
}
