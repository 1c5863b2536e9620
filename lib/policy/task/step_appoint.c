/* `appoint` chooses a reviewer who did not write the change. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	struct spending *spent = &state->spent;

	state->reviewer = get(receipt, "binding") ? receipt : NULL;
	if (state->reviewer || !json_array_size(spent->unhealthy))
		return;
	/* Every reviewer was down: wait, and go round them again. */
	json_array_clear(spent->unhealthy);
	spent->backoff = task_limit(state, "backoffSeconds") * ++spent->review_rounds;
	spent->receipt = NULL;
}

static void
request_appoint(struct situation *now, json_t *request, json_t *receipt)
{
	const struct task_state *state = &now->state;

	(void)receipt;
	put_string(request, "taskClass", "review");
	put(request, "coderBinding",
	    state->coder ? state->coder : json_array_get(task_chain(state, SEAT_CODER), 0));
	put(request, "authors", state->authors);
	put(request, "unhealthyBindings", state->spent.unhealthy);
}

const struct step_rules appoint_step = { apply, NULL, request_appoint };
