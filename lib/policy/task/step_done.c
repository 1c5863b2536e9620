/* `done` gives the result of a task that has landed, is in quarantine or was skipped. */
#include "policy/task/request.h"

static void
request_done(struct situation *now, json_t *request, json_t *receipt)
{
	const struct task_state *state = &now->state;
	const char *status = state->commit ? "green" : state->skipped ? "skipped" : "quarantined";

	(void)receipt;
	put_string(request, "status", status);
	put_new(request, "result",
	    task_result(now, status,
		state->commit || state->skipped ? NULL : get(state->quarantine, "reason")));
}

const struct step_rules done_step = { .request = request_done };
