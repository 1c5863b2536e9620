#include "policy/task/request.h"

json_t *
task_result(const struct situation *now, const char *status, const json_t *reason)
{
	const struct task_state *state = &now->state;
	json_t *result = json_object(), *rungs = json_array();

	copy_members(result, state->task, "taskId");
	put_string(result, "status", status);
	if (reason)
		put(result, "reason", reason);
	copy_members(result, state->commit, "commit review reason " PROOF_MEMBERS);
	each_item (event, state->rungs)
		if (!member_is(event, "outcome", "skipped"))
			json_array_append(rungs, get(event, "rung"));
	put_new(result, "rungs", rungs);
	if (json_array_size(get(state->commit, "notProven")))
		copy_members(result, state->commit, "notProven");
	return result;
}

void
put_seating(const struct task_state *state, enum seat seat, json_t *request)
{
	put_string(request, "taskClass", seat_task_class(seat, task_class(state)));
	if (seat == SEAT_REVIEWER)
		put(request, "coderBinding",
		    state->coder ? state->coder : json_array_get(task_chain(state, SEAT_CODER), 0));
}

/*
 * A commit that lands again after a rewind has the same diff and has met these rules once, so
 * its evidence is not gathered again.
 */
void
put_rules_for_tests(const struct task_state *state, json_t *request)
{
	const json_t *targets = get(state->task, "targets");
	auto_free char *folder = xformat("tasks/%s/%lld", get_string(state->task, "taskId"),
	    get_integer(state->shown.evidence, "serial", 0));

	put_new(request, "targets", targets ? json_deep_copy(targets) : json_array());
	put_flag(request, "allowFewerTests", get_flag(state->task, "allowFewerTests"));
	put_flag(request, "repaired", state->was_repaired);
	copy_members(request, state->task, "evidence");
	if (task_is_said_done(state))
		put_string(request, "claim", "already-done");
	else if (state->shown.landing)
		put_flag(request, "evidence", false);
	else
		copy_members(request, state->task, "protectTests requireTest");
	if (state->shown.evidence)
		put_string(request, "evidenceFolder", folder);
	json_object_update(request, state->run->flakes);
}

void
describe_landing(const struct task_state *state, json_t *to)
{
	const struct shown *shown = &state->shown;

	put_string(to, "review", shown->review);
	copy_members(to, shown->candidate, "notProven");
	if (state->coder)
		put(to, "coderBinding", state->coder);
	remarks_put_words(&state->remarks, to);
	remarks_put_proof(&state->remarks, shown->landing ? shown->landing : shown->trial, to);
}

void
add_reason_detail(json_t *request, const char *detail)
{
	auto_free char *reason =
	    xformat("%s:%s", get_string(request, "reason"), detail ? detail : "");

	if (detail)
		put_string(request, "reason", reason);
}

json_t *
step_request(struct situation *now, const struct transition *row)
{
	struct task_state *state = &now->state;
	const char *phase = row->phase ? row->phase : get_string_or(now->receipt, "phase", "code");
	json_t *request = json_pack("{ss ss}", "step", step_name(row->step), "reason", row->reason);
	json_auto_t *receipt = task_event(state, "step.ended", phase);
	bool has_intent = step_has_intent(row->step);

	put_string(receipt, "step", step_name(row->step));
	if (has_intent)
		put_number(receipt, "serial", state->serial + 1);
	if (step_rules(row->step)->request)
		step_rules(row->step)->request(now, request, receipt);
	copy_members(request, receipt, "phase serial baseHead taskHead seat hop rung binding");
	put_string(request, "baseTree", state->base_tree);
	/* A step that was cut off starts again from the tree that its intent recorded. */
	if (state->intent && state->base_tree && row->step != STEP_COLLECT &&
	    row->step != STEP_DONE)
		put_flag(request, "restore", true);
	if (has_intent) {
		json_t *intent = json_copy(receipt);

		put_string(intent, "type", "step.started");
		copy_members(intent, state->task, "taskHash");
		json_array_append_new(state->added, intent);
	}
	put(request, "events", state->added);
	if (row->step != STEP_DONE)
		put(request, "receipt", receipt);
	return request;
}
