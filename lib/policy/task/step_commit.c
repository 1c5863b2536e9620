/* `commit` moves the branch to the checkpoint's commit, unless someone else has moved it. */
#include "policy/journal/event.h"
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	state->commit = event_lands(receipt) ? receipt : NULL;
	if (!state->commit)
		state->shown.candidate = NULL;
}

static void
request_commit(struct situation *now, json_t *request, json_t *receipt)
{
	checkpoint_step.request(now, request, receipt);
	describe_landing(&now->state, receipt);
	copy_members(receipt, now->state.task, "taskHash");
}

const struct step_rules commit_step = { apply, NULL, request_commit };
