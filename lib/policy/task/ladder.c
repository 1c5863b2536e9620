#include "policy/task/ladder.h"

#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/journal/tally.h"

static const char *const rungs[] = { "dependency-repair", "fixer", "stronger-fixer" };

void
ladder_add(json_t *spent, const json_t *event)
{
	if (event_is(event, "task.released"))
		json_array_clear(spent);
	else if (event_is(event, "fix.rung") && get(event, "outcome"))
		json_array_append(spent, (json_t *)event);
}

static bool
is_spent(const json_t *spent, const char *rung, const char *base_head)
{
	each_item (event, spent)
		if (member_is(event, "rung", rung) &&
		    equal(get_string_or(event, "baseHead", ""), base_head ? base_head : ""))
			return true;
	return false;
}

const char *
ladder_next(const json_t *spent, const char *base_head)
{
	for (size_t i = 0; i < COUNT(rungs); i++)
		if (!is_spent(spent, rungs[i], base_head))
			return rungs[i];
	return NULL;
}

json_t *
ladder_decide(const json_t *request, struct status *status)
{
	json_auto_t *spent = json_array(), *tally = json_object();
	const char *rung;

	each_item (event, get(request, "events"))
		if (same_member(event, request, "taskId")) {
			ladder_add(spent, event);
			tally_add(tally, event);
		}
	rung = ladder_next(spent, get_string(request, "baseHead"));
	if (!rung ||
	    get_integer(tally_find(tally, request), "attempts", 0) >=
		get_integer(request, "maxAttempts", STOP_LOSS_ATTEMPTS)) {
		rung = "exhausted";
		status->code = EXIT_NO;
	}
	return json_pack("{ss}", "rung", rung);
}
