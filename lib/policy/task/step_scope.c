/* `scope` reverts edits outside the task's paths.  If there are none, it decides on a review. */
#include "base/digest.h"
#include "base/text.h"
#include "policy/task/attempt.h"
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	state->foreign = NULL;
	state->shown.needs_evidence = get_flag(receipt, "needsEvidence");
	if ((state->shown.scoped = member_is(receipt, "outcome", "passed")))
		return;
	state->spent.escapes++;
	/* The agent that left its scope tries again.  A repair command would repeat its edits. */
	if (!equal(state->spent.open_rung, "dependency-repair")) {
		state->work = state->last_work ? state->last_work : WORK_CODE;
		state->spent.open_rung = NULL;
	}
}

static json_t *
cost(const struct task_state *state, const json_t *receipt)
{
	json_t *event;

	if (!member_is(receipt, "outcome", "passed")) {
		event = failed_attempt(
		    state, receipt, "scope", digest_json(get(receipt, "outOfScope")).hex);
		copy_members(event, receipt, "outOfScope savedRef");
		return event;
	}
	/*
	 * A resolver's merge is always reviewed, and so is a claim that the task was already
	 * done.
	 */
	if (!get(receipt, "reviewRequired") || get_flag(receipt, "reviewRequired") ||
	    state->was_moved || task_is_said_done(state))
		return NULL;
	event = attempt_event(state, receipt, "review.skipped", "skipped");
	put_string(event, "phase", "review");
	copy_members(event, receipt, "reason");
	return event;
}

static void
request_scope(struct situation *now, json_t *request, json_t *receipt)
{
	(void)receipt;
	put_rules_for_tests(&now->state, request);
	if (!now->state.foreign)
		return;
	put_flag(request, "hasForeign", true);
	put(request, "foreignPaths", now->state.foreign);
}

const struct step_rules scope_step = { apply, cost, request_scope };
