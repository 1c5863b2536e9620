/* `commit` moves the branch to the checkpoint's commit, unless someone else has moved it. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	state->commit = get(receipt, "commit") ? receipt : NULL;
	if (!state->commit)
		state->shown.candidate = NULL;
}

static void
request_commit(struct situation *now, json_t *request, json_t *receipt)
{
	const struct shown *shown = &now->state.shown;

	checkpoint_step.request(now, request, receipt);
	put_string(receipt, "review", shown->review);
	copy_members(receipt, now->state.task, "taskHash");
	copy_members(receipt, shown->candidate, "notProven");
}

const struct step_rules commit_step = { apply, NULL, request_commit };
