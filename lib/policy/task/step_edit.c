/* `edit` adopts the changes that a person made in the task's workspace. */
#include "policy/task/request.h"

/* A person's fix to a released task is judged as it is, without calling an agent first. */
static void
apply(struct task_state *state, const json_t *receipt)
{
	(void)receipt;
	if (state->just_released)
		state->work = state->last_work = WORK_NONE;
}

const struct step_rules edit_step = { apply };
