/* The functions of state.h that answer questions without changing any state. */
#include "base/text.h"
#include "policy/defaults.h"
#include "policy/recover/class.h"
#include "policy/task/state.h"
#include "policy/task/step.h"

static const char *const seat_names[SEAT_COUNT] = { NULL, "coder", "reviewer", "fixer",
	"strongerFixer", "resolver" };

const char *
seat_name(enum seat seat)
{
	return seat_names[seat];
}

enum seat
seat_of(const json_t *event)
{
	for (enum seat seat = SEAT_CODER; seat < SEAT_COUNT; seat++)
		if (member_is(event, "seat", seat_names[seat]))
			return seat;
	return SEAT_NONE;
}

const char *
task_class(const struct task_state *state)
{
	return get_string_or(state->task, "taskClass", DEFAULT_TASK_CLASS);
}

const json_t *
task_chain(const struct task_state *state, enum seat seat)
{
	const json_t *roster = get(state->run->seats, task_class(state));

	return seat ? get(roster, seat_names[seat]) : NULL;
}

const char *
seat_task_class(enum seat seat, const char *of_task)
{
	return seat == SEAT_CODER ? of_task : seat == SEAT_REVIEWER ? "review" : "recovery";
}

bool
task_is_said_done(const struct task_state *state)
{
	return member_is(state->remarks.coded, "claim", "already-done") &&
	    member_is(state->remarks.coded, "taskHead", state->tree) &&
	    equal(state->tree, state->base_tree) && !state->foreign;
}

double
task_limit(const struct task_state *state, const char *name)
{
	double usual = equal(name, "maxAttempts") ? DEFAULT_MAX_ATTEMPTS
	    : equal(name, "maxSeconds")           ? DEFAULT_MAX_SECONDS
	    : equal(name, "maxCalls")             ? DEFAULT_MAX_CALLS
						  : DEFAULT_BACKOFF_SECONDS;

	return get_number(get(state->task, "limits"), name, usual);
}

bool
is_provider_fault(const json_t *failure)
{
	return among(get_string(failure, "failureClass"), PROVIDER_FAULT_CLASSES) &&
	    !member_is(failure, "action", "retry");
}

/* Only the scheduler runs probes, so `tc-ledger next` never asks its caller for one. */
bool
call_needs_probe(const struct task_state *state, const json_t *receipt)
{
	return get_flag(state->task, "scheduled") && step_is_call(step_of(receipt)) &&
	    get_flag(get(receipt, "binding"), "probe") && member_is(receipt, "outcome", "failed") &&
	    !get(receipt, "verdict") && !get(receipt, "voided") && !get_flag(receipt, "cutOff") &&
	    !get_flag(receipt, "treeCorrupt") && !member_is(receipt, "parkAction", "park");
}

bool
call_had_its_try(const json_t *receipt)
{
	if (get_flag(receipt, "cutOff") || get_flag(receipt, "treeCorrupt"))
		return false;
	return member_is(receipt, "outcome", "passed") ||
	    (among(get_string(receipt, "step"), "fix resolve") &&
		among(get_string(receipt, "failureClass"), "crash timeout"));
}
