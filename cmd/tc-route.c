/* tc-route: from a class of task to a tier, and from the tier to a model. */
#include "filter/filter.h"
#include "policy/route.h"

static const struct field route_fields[] = {
	{ "model", FIELD_STRING },
	{ "taskClass", FIELD_STRING },
	{ "requestTier", FIELD_STRING },
	{ "iteration", FIELD_COUNT },
	{ "action", FIELD_STRING },
	{ 0 },
};

static const struct verb verbs[] = {
	{
	    .name = "route",
	    .summary = "choose the model for a class of task",
	    .fields = route_fields,
	    .prints = "model tier reason",
	    .settings = "LOKI_CLAUDE_MODEL_ LOKI_MODEL_ LOKI_SESSION_MODEL",
	    .flag = "LOKI_CAPABILITY_ROUTER",
	    .decide = route_decide,
	    .off = route_off,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	return filter_main(&(struct program){ "tc-route", verbs }, argc, argv);
}
