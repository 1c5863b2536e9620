/* `repair` is the first rung of the fix ladder, and calls no model. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	state->spent.open_rung = get_string(receipt, "rung");
	state->spent.fixer = NULL;
	state->work = WORK_NONE;
	state->was_repaired = true;
	task_forget_reds(state);
}

static void
request_repair(struct situation *now, json_t *request, json_t *receipt)
{
	(void)request;
	put_string(receipt, "rung", now->rung);
}

const struct step_rules repair_step = { apply, NULL, request_repair };
