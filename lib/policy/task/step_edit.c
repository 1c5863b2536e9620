/* `edit` takes up what a person changed in the task's workspace. */
#include "policy/task/request.h"

/* A person's own fix is judged as it is, and not handed to an agent first. */
static void
apply(struct task_state *state, const json_t *receipt)
{
	(void)receipt;
	if (state->just_released)
		state->work = state->last_work = WORK_NONE;
}

const struct step_rules edit_step = { apply };
