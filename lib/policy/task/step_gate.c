/*
 * `gate` proves a tree, and judges the result against its parent's proof.  On the task's own base
 * a red is the task's fault.  A `speculative` one, on top of others' work, blames nobody yet.
 */
#include "base/text.h"
#include "policy/task/attempt.h"
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	if (get(receipt, "proofId")) {
		put(state->proofs, get_string_or(receipt, "movedTree", ""), receipt);
		state->shown.trial = receipt;
	}
	if (get_flag(receipt, "speculative"))
		return;
	if (state->shown.red_forgotten)
		state->work = WORK_NONE;
	state->shown.red_forgotten = false;
	if ((state->shown.gated = member_is(receipt, "outcome", "passed")))
		return;
	state->shown.clash = NULL;
	state->red_gate = receipt;
	state->work = WORK_FIX;
	task_note_failure(state, receipt);
}

/* The gate judges the rung before it.  The red gate that opened the ladder is no attempt. */
static json_t *
cost(const struct task_state *state, const json_t *receipt)
{
	json_t *event;

	if (!state->spent.open_rung)
		return NULL;
	event = attempt_event(state, receipt, "fix.rung", state->shown.gated ? "passed" : "failed");
	put_string(event, "phase", "fix");
	put_string(event, "rung", state->spent.open_rung);
	if (state->spent.fixer)
		put(event, "binding", state->spent.fixer);
	copy_members(event, state->red_gate, "failureClass failureFingerprint");
	copy_members(event, receipt, "failedCheck failingIds reason");
	return event;
}

static void
request_gate(struct situation *now, json_t *request, json_t *receipt)
{
	const struct task_state *state = &now->state;
	const json_t *targets = get(state->task, "targets");

	(void)receipt;
	put_new(request, "targets", targets ? json_deep_copy(targets) : json_array());
	put_flag(request, "allowFewerTests", get_flag(state->task, "allowFewerTests"));
	put_flag(request, "repaired", state->was_repaired);
	if (state->spent.open_rung)
		put(request, "only", get(state->red_gate, "failedCheck"));
	if (equal(state->spent.open_rung, "dependency-repair"))
		put_flag(request, "cold", true);
}

const struct step_rules gate_step = { apply, cost, request_gate };
