/* `checkpoint` makes the commit that is to land, or says why the task cannot land on this head. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	state->shown.candidate = member_is(receipt, "outcome", "passed") ? receipt : NULL;
	if (state->shown.candidate)
		return;
	state->shown.clash = receipt;
	task_note_failure(state, receipt);
}

static void
request_checkpoint(struct situation *now, json_t *request, json_t *receipt)
{
	const struct shown *shown = &now->state.shown;

	gate_step.request(now, request, receipt);
	describe_landing(&now->state, request);
	copy_members(request, shown->clash, "ontoHead movedTree");
	copy_members(request, shown->candidate, "ontoHead candidate");
}

const struct step_rules checkpoint_step = { apply, NULL, request_checkpoint };
