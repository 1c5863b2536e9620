#include "policy/task/attempt.h"

json_t *
attempt_event(
    const struct task_state *state, const json_t *receipt, const char *type, const char *outcome)
{
	json_t *event = task_event(state, type, get_string(receipt, "phase"));

	copy_members(event, receipt, "seat hop binding logFile");
	if (outcome)
		put_string(event, "outcome", outcome);
	return event;
}

json_t *
with_failure(json_t *event, const char *failure_class, const char *fingerprint)
{
	put_string(event, "failureClass", failure_class);
	put_string(event, "failureFingerprint", fingerprint);
	return event;
}

static const char *
attempt_type(const json_t *receipt)
{
	return get_integer(receipt, "hop", 0) ? "fallback.attempt" : "retry.attempt";
}

json_t *
failed_attempt(const struct task_state *state, const json_t *receipt, const char *failure_class,
    const char *fingerprint)
{
	return with_failure(attempt_event(state, receipt, attempt_type(receipt), "failed"),
	    failure_class, fingerprint);
}

json_t *
park_identity(const struct task_state *state, const json_t *binding)
{
	const char *provider = get_string_or(binding, "provider", "unknown");
	json_t *event =
	    with_failure(task_event(state, "park.parked", NULL), "rate_limited", provider);

	if (state->spent.attempt_head)
		put_string(event, "taskHead", state->spent.attempt_head);
	put_string(event, "provider", provider);
	return event;
}
