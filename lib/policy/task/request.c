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
	copy_members(result, state->commit, "commit review");
	each_item (event, state->rungs)
		if (!member_is(event, "outcome", "skipped"))
			json_array_append(rungs, get(event, "rung"));
	put_new(result, "rungs", rungs);
	if (json_array_size(get(state->commit, "notProven")))
		copy_members(result, state->commit, "notProven");
	return result;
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
	/* A step that was cut off starts again from the tree in its intent. */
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
