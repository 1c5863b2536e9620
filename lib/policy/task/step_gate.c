/*
 * `gate` proves a tree, and compares the result with the proof of its parent.  A red on the
 * task's own base is the task's fault.  A red does not count against the task yet if it is
 * `speculative`, meaning on top of other tasks' work, or if it is to be proved `again` in
 * case a test is flaky.
 */
#include "base/text.h"
#include "policy/task/attempt.h"
#include "policy/task/request.h"

static bool
blames_nobody(const json_t *receipt)
{
	return get_flag(receipt, "speculative") || get_flag(receipt, "again");
}

/*
 * A missing test, or a false claim that the task was already done, goes back to the coder.  A
 * fixer only repairs code that exists.
 */
static bool
is_for_coder(const struct task_state *state, const json_t *receipt)
{
	return !blames_nobody(receipt) && !member_is(receipt, "outcome", "passed") &&
	    (member_is(receipt, "failedCheck", "require-test") || task_is_said_done(state));
}

static void
apply(struct task_state *state, const json_t *receipt)
{
	if (get(receipt, "proofId")) {
		put(state->proofs, get_string_or(receipt, "movedTree", ""), receipt);
		state->shown.trial = receipt;
	}
	if (blames_nobody(receipt))
		return;
	if (state->shown.red_forgotten)
		state->work = WORK_NONE;
	state->shown.red_forgotten = false;
	if ((state->shown.gated = member_is(receipt, "outcome", "passed")))
		return;
	state->shown.clash = NULL;
	state->red_gate = receipt;
	state->work = is_for_coder(state, receipt) ? WORK_CODE : WORK_FIX;
	if (get_flag(receipt, "timedOut"))
		state->spent.seconds += get_number(receipt, "seconds", 0);
	task_note_failure(state, receipt);
}

/*
 * The gate's result is the outcome of the rung that ran before it.  The first red, which
 * starts the ladder, does not count as an attempt.
 */
static json_t *
cost(const struct task_state *state, const json_t *receipt)
{
	json_t *event;

	if (!state->spent.open_rung && is_for_coder(state, receipt)) {
		event = failed_attempt(
		    state, receipt, "gate", get_string_or(receipt, "failedCheck", ""));
		put_string(event, "seat", seat_name(SEAT_CODER));
		copy_members(event, receipt, "failedCheck failingIds reason");
		return event;
	}
	if (!state->spent.open_rung || blames_nobody(receipt))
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

	(void)receipt;
	put_rules_for_tests(state, request);
	if (state->spent.open_rung)
		put(request, "only", get(state->red_gate, "failedCheck"));
	if (equal(state->spent.open_rung, "dependency-repair"))
		put_flag(request, "cold", true);
	if (state->spent.open_rung && member_is(state->red_gate, "taskHead", state->tree))
		put(request, "earlierFolder", get(state->red_gate, "proofFolder"));
}

const struct step_rules gate_step = { apply, cost, request_gate };
