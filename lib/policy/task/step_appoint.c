/* `appoint` chooses a reviewer who did not write the change. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	struct spending *spent = &state->spent;

	state->reviewer = get(receipt, "binding") ? receipt : NULL;
	/* An outage is temporary, so the task waits rather than let its coder review it. */
	if (member_is(receipt, "reason", "outage") && !get_flag(receipt, "independent")) {
		state->reviewer = spent->receipt = NULL;
		spent->waits_for_reviewer = true;
		return;
	}
	if (state->reviewer || !json_array_size(spent->unhealthy))
		return;
	/* Every reviewer was down, so the task waits and then tries them all again. */
	json_array_clear(spent->unhealthy);
	spent->backoff = task_limit(state, "backoffSeconds") * ++spent->review_rounds;
	spent->receipt = NULL;
}

static void
request_appoint(struct situation *now, json_t *request, json_t *receipt)
{
	const struct task_state *state = &now->state;
	json_auto_t *unhealthy = json_copy(state->spent.unhealthy);

	if (step_of(receipt) == STEP_APPOINT && !state->spent.waits_for_reviewer)
		each_item (binding, task_chain(state, SEAT_REVIEWER))
			if (providers_outage(&state->run->providers, binding)) {
				json_array_append(unhealthy, binding);
				put_string(receipt, "reason", "outage");
			}
	/* The `review` step asks tc-seat again, and has to get the reviewer that was appointed. */
	if (step_of(receipt) != STEP_APPOINT && get(state->reviewer, "unhealthyBindings"))
		json_array_extend(unhealthy, get(state->reviewer, "unhealthyBindings"));
	else if (get(receipt, "reason"))
		put(receipt, "unhealthyBindings", unhealthy);
	put_seating(state, SEAT_REVIEWER, request);
	put(request, "authors", state->authors);
	put(request, "unhealthyBindings", unhealthy);
}

const struct step_rules appoint_step = { apply, NULL, request_appoint };
