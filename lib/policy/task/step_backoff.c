/* `backoff` waits before a failed call is tried again. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	(void)receipt;
	state->spent.backoff = 0;
}

static void
request_backoff(struct situation *now, json_t *request, json_t *receipt)
{
	put_number(receipt, "waitSeconds", now->state.spent.backoff);
	copy_members(request, receipt, "waitSeconds");
}

const struct step_rules backoff_step = { apply, NULL, request_backoff };
