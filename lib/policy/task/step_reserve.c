/* `reserve` parks a provider whose allowance is nearly used up, until the allowance resets. */
#include "base/instant.h"
#include "policy/task/attempt.h"
#include "policy/task/request.h"

static void
request_reserve(struct situation *now, json_t *request, json_t *receipt)
{
	const json_t *allowance = situation_reserved(now);
	json_t *park = park_identity(&now->state, now->binding);

	(void)request;
	copy_members(park, receipt, "phase");
	put(park, "binding", now->binding);
	put_string(park, "reason", "reserve");
	put_string(park, "resetAt", instant_format(get_instant(allowance, "resetAt", 0)).iso);
	put_number(park, "waitSeconds",
	    get_instant(allowance, "resetAt", 0) - get_instant(now->state.task, "now", 0));
	put_number(park, "parkCount", 0);
	task_add_new(&now->state, park);
}

const struct step_rules reserve_step = { .request = request_reserve };
