/* `stack` puts a task's change on top of those ahead of it in the merge queue. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	state->shown.stacked = receipt;
}

const struct step_rules stack_step = { apply };
