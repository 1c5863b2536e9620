#include "policy/route.h"

#include <string.h>
#include <strings.h>

#include "base/setting.h"
#include "base/text.h"

/* The tiers are ordered from the cheapest to the most expensive. */
static const struct tier {
	const char *name;
	const char *alias;
	const char *model;
	const char *task_classes;
	const char *pins[2];
} tiers[] = {
	{ "fast", "low", "haiku", "verification", { "LOKI_CLAUDE_MODEL_FAST", "LOKI_MODEL_FAST" } },
	{ "development", "medium", "sonnet", "implementation review recovery",
	    { "LOKI_CLAUDE_MODEL_DEVELOPMENT", "LOKI_MODEL_DEVELOPMENT" } },
	{ "planning", "high", "opus", "planning",
	    { "LOKI_CLAUDE_MODEL_PLANNING", "LOKI_MODEL_PLANNING" } },
};

static const char *const cycle[] = { "planning", "implementation", "review", "verification" };

static json_t *
answer(const char *model, const char *tier, const char *reason)
{
	return json_pack("{so ss ss}", "model", string_new(model), "tier", tier, "reason", reason);
}

static const struct tier *
tier_named(const char *name)
{
	for (size_t i = 0; i < COUNT(tiers); i++)
		if (strcasecmp(name, tiers[i].name) == 0 || strcasecmp(name, tiers[i].alias) == 0)
			return &tiers[i];
	return NULL;
}

static const struct tier *
tier_of_class(const char *task_class)
{
	for (size_t i = 0; i < COUNT(tiers); i++)
		if (among(task_class, tiers[i].task_classes))
			return &tiers[i];
	return NULL;
}

static const struct tier *
wanted_tier(const json_t *request, const char **reason)
{
	*reason = "task_class";
	if (get(request, "taskClass"))
		return tier_of_class(get_string(request, "taskClass"));
	if (get(request, "requestTier")) {
		*reason = "requested_tier";
		return tier_named(get_string(request, "requestTier"));
	}
	if (get(request, "iteration"))
		return tier_of_class(
		    cycle[(size_t)get_integer(request, "iteration", 0) % COUNT(cycle)]);
	return get(request, "action") ? tier_of_class("recovery") : NULL;
}

/* LOKI_SESSION_MODEL is a tier's name, or a model id with a part such as "-sonnet-". */
static const struct tier *
session_ceiling(const json_t *request)
{
	const char *session = setting(request, "LOKI_SESSION_MODEL");
	auto_free char *framed = session ? xformat("-%s-", session) : NULL;

	for (size_t i = 0; session && i < COUNT(tiers); i++) {
		auto_free char *word = xformat("-%s-", tiers[i].model);

		if (strcasestr(framed, word))
			return &tiers[i];
	}
	return session ? tier_named(session) : NULL;
}

static const char *
pin(const json_t *request, const struct tier *tier)
{
	const char *first = setting(request, tier->pins[0]);

	return first ? first : setting(request, tier->pins[1]);
}

json_t *
route_decide(const json_t *request, struct status *status)
{
	const char *reason;
	const struct tier *tier = wanted_tier(request, &reason),
			  *ceiling = session_ceiling(request);

	(void)status;
	if (!tier)
		return answer(get_string(request, "model"), "development", "unknown_task_class");
	if (!pin(request, tier) && ceiling && ceiling < tier) {
		tier = ceiling;
		reason = "session_ceiling";
	}
	if (pin(request, tier))
		return answer(pin(request, tier), tier->name, "explicit_override");
	return answer(tier->model, tier->name, reason);
}

json_t *
route_off(const json_t *request, struct status *status)
{
	(void)status;
	return answer(get_string(request, "model"), "development", "router_off");
}
