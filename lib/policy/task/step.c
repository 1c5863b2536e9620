#include "policy/task/step.h"

#include "base/text.h"

static const struct step_rules no_rules;

/* A back-off keeps its slot, so that no other task starts calling a provider that is in trouble. */
/* clang-format off */
static const struct {
	const char *name;
	const struct step_rules *rules;
	bool has_intent;
	enum slot slot;
} steps[STEP_COUNT] = {
	[STEP_UNKNOWN]    = { NULL,         &no_rules },
	[STEP_PREPARE]    = { "prepare",    &no_rules,        true,  SLOT_AGENT },
	[STEP_CODE]       = { "code",       &call_step,       true,  SLOT_AGENT },
	[STEP_SCOPE]      = { "scope",      &scope_step,      true,  SLOT_AGENT },
	[STEP_EVIDENCE]   = { "evidence",   &evidence_step,   true,  SLOT_PROOF },
	[STEP_APPOINT]    = { "appoint",    &appoint_step,    true,  SLOT_AGENT },
	[STEP_REVIEW]     = { "review",     &call_step,       true,  SLOT_AGENT },
	[STEP_STACK]      = { "stack",      &stack_step,      true,  SLOT_PROOF },
	[STEP_GATE]       = { "gate",       &gate_step,       true,  SLOT_PROOF },
	[STEP_CHECKPOINT] = { "checkpoint", &checkpoint_step, true },
	[STEP_COMMIT]     = { "commit",     &commit_step,     true },
	[STEP_REPAIR]     = { "repair",     &repair_step,     true,  SLOT_AGENT },
	[STEP_FIX]        = { "fix",        &call_step,       true,  SLOT_AGENT },
	[STEP_MOVE]       = { "move",       &move_step,       true,  SLOT_AGENT },
	[STEP_RESOLVE]    = { "resolve",    &call_step,       true,  SLOT_AGENT },
	[STEP_COLLECT]    = { "collect",    &collect_step,    false, SLOT_AGENT },
	[STEP_ROLLBACK]   = { "rollback",   &rollback_step,   true,  SLOT_AGENT },
	[STEP_EDIT]       = { "edit",       &edit_step,       false },
	[STEP_PROBE]      = { "probe",      &probe_step,      false },
	[STEP_EXCUSE]     = { "excuse",     &excuse_step,     false },
	[STEP_LOST]       = { "lost",       &lost_step,       false },
	[STEP_RESERVE]    = { "reserve",    &reserve_step,    false },
	[STEP_OUTAGE]     = { "outage",     &no_rules,        false },
	[STEP_BACKOFF]    = { "backoff",    &backoff_step,    true,  SLOT_AGENT },
	[STEP_PARK]       = { "park",       &park_step,       true },
	[STEP_QUEUE]      = { "queue",      &park_step,       true },
	[STEP_BLOCK]      = { "block",      &block_step,      false },
	[STEP_QUARANTINE] = { "quarantine", &quarantine_step, false },
	[STEP_DONE]       = { "done",       &done_step,       false },
};
/* clang-format on */

enum step
step_of(const json_t *event)
{
	const char *name = get_string(event, "step");

	for (enum step step = STEP_PREPARE; name && step < STEP_COUNT; step++)
		if (equal(name, steps[step].name))
			return step;
	return STEP_UNKNOWN;
}

const char *
step_name(enum step step)
{
	return steps[step].name;
}

const struct step_rules *
step_rules(enum step step)
{
	return steps[step].rules;
}

bool
step_is_call(enum step step)
{
	return steps[step].rules == &call_step;
}

bool
step_has_job(enum step step)
{
	return step_is_call(step) || step == STEP_REPAIR || step == STEP_GATE ||
	    step == STEP_EVIDENCE;
}

bool
step_has_intent(enum step step)
{
	return steps[step].has_intent;
}

enum slot
step_slot(enum step step)
{
	return steps[step].slot;
}
