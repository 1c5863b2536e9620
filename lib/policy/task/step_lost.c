/* `lost` ends a step whose job a worker did not finish.  The step is then taken again. */
#include "policy/task/attempt.h"
#include "policy/task/request.h"

enum {
	LOSSES_IN_AN_ATTEMPT = 3
};

static void
apply(struct task_state *state, const json_t *receipt)
{
	state->spent.losses += get_flag(receipt, "workerWasWell");
}

/* If healthy workers keep losing the same job, that job may be what crashes them. */
static json_t *
cost(const struct task_state *state, const json_t *receipt)
{
	json_t *event;

	if (!get_flag(receipt, "workerWasWell") || state->spent.losses % LOSSES_IN_AN_ATTEMPT)
		return NULL;
	event = failed_attempt(state, receipt, "crash", "lost");
	copy_members(event, receipt, "reason evidence");
	return event;
}

const struct step_rules lost_step = { apply, cost };
