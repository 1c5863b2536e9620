/* `block` ends a task for this session, for a reason that is not the task's fault. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	(void)receipt;
	state->blocked = true;
}

static void
request_block(struct situation *now, json_t *request, json_t *receipt)
{
	const json_t *binding = situation_faulted(now);
	const char *provider = get_string(binding, "provider");
	const char *fault = providers_fault(&now->state.run->providers, binding);

	if (member_is(request, "reason", "dependency")) {
		add_reason_detail(request, situation_dependency(now));
	} else if (provider) {
		add_reason_detail(request, provider);
		add_reason_detail(request, fault);
		put_string(receipt, "provider", provider);
		put_string(receipt, "failureClass", fault);
	}
	put_string(receipt, "outcome", "skipped");
	copy_members(receipt, request, "reason");
	put_string(request, "status", "blocked");
	put_new(request, "result", task_result(now, "blocked", get(request, "reason")));
}

const struct step_rules block_step = { apply, NULL, request_block };
