/* `move` rebases a clashing task onto the branch's head, so that the resolver can work on it. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	(void)receipt;
	state->shown = (struct shown){ 0 };
	state->work = WORK_RESOLVE;
	state->was_moved = state->spent.resolver_tried = true;
}

static void
request_move(struct situation *now, json_t *request, json_t *receipt)
{
	checkpoint_step.request(now, request, receipt);
}

const struct step_rules move_step = { apply, NULL, request_move };
