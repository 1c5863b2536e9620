/*
 * Decides how an agent call counts against its task: as an attempt, a park, a verdict or
 * nothing.
 */
#include "base/containers.h"
#include "base/digest.h"
#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/tally.h"
#include "policy/task/attempt.h"
#include "policy/task/request.h"

enum {
	CUT_OFFS_FORGIVEN = 1,
	TIMEOUTS_BEFORE_FALLBACK = 2,
};

static json_t *
park_event(const struct task_state *state, const json_t *receipt)
{
	json_t *event = park_identity(state, get(receipt, "binding"));
	const json_t *lifted = get(state->run->providers.lifted, get_string(event, "provider"));
	/*
	 * A small probe can pass while real calls are still refused.  A refusal before the
	 * original reset time therefore continues the same park, and is not counted again.
	 */
	bool is_same = get_instant(receipt, "ts", 0) < get_instant(lifted, "resetAt", 0);

	put_number(
	    event, "parkCount", get_number(tally_find(state->tally, event), "parks", 0) + !is_same);
	copy_members(event, receipt, "phase seat binding resetAt waitSeconds evidence");
	if (is_same)
		put_string(event, "reason", "same_park");
	if (get_flag(get(receipt, "binding"), "probe")) {
		copy_members(event, receipt, "hop");
		put_seating(state, seat_of(receipt), event);
	}
	return event;
}

/* A reviewer always has a fallback here, because tc-seat is asked for another one later. */
static bool
has_fallback(const struct task_state *state, const json_t *receipt)
{
	const json_t *chain = task_chain(state, seat_of(receipt));

	return seat_of(receipt) == SEAT_REVIEWER ||
	    (size_t)get_integer(receipt, "hop", 0) + 1 < json_array_size(chain);
}

static bool
park_is_too_long(const struct task_state *state, const json_t *receipt)
{
	const json_t *longest = get(state->session, "fallbackAfterParkSeconds");

	return longest && get_number(receipt, "waitSeconds", 0) > json_number_value(longest) &&
	    has_fallback(state, receipt) && !state->spent.review_rounds;
}

/* Whether this call, which found its provider down, is the last try that the limits allow. */
static bool
chain_is_exhausted(const struct task_state *state, const json_t *receipt)
{
	const struct seating *seating = &state->spent.seats[seat_of(receipt)];
	bool reviews = seat_of(receipt) == SEAT_REVIEWER;
	int tries = 1 + (reviews ? state->spent.review_rounds : seating->downs);

	if (reviews ? tries == 1 : has_fallback(state, receipt))
		return false;
	return tries >= STOP_LOSS_ATTEMPTS ||
	    tries + seating->failures >= task_limit(state, "maxAttempts");
}

static json_t *
faulted_providers(const struct task_state *state, const json_t *receipt, bool whole_chain)
{
	json_t *providers = json_array();

	push_string(providers, get_string_or(get(receipt, "binding"), "provider", "unknown"));
	if (whole_chain && seat_of(receipt) != SEAT_REVIEWER)
		each_item (binding, task_chain(state, seat_of(receipt)))
			if (get_string(binding, "provider"))
				push_once(providers, get(binding, "provider"));
	return providers;
}

static json_t *
failed_call(const struct task_state *state, const json_t *receipt, const char *failure_class)
{
	const struct seating *seating = &state->spent.seats[seat_of(receipt)];
	bool down = equal(failure_class, "provider_unavailable");
	bool timeout = equal(failure_class, "timeout");
	struct digest binding = digest_json(get(receipt, "binding"));
	auto_free char *fingerprint = down || timeout || is_provider_fault(receipt)
	    ? xformat("binding-%.16s", binding.hex)
	    : xformat("exit-%lld", get_integer(receipt, "exitCode", 0));
	json_t *event = failed_attempt(state, receipt, failure_class, fingerprint);

	copy_members(event, receipt, "exitCode evidence action reason signature");
	if (is_provider_fault(receipt) || (down && chain_is_exhausted(state, receipt)))
		put_new(event, "faulted", faulted_providers(state, receipt, down));
	else if (has_fallback(state, receipt) &&
	    (down || (timeout && seating->timeouts + 1 >= TIMEOUTS_BEFORE_FALLBACK)))
		put_flag(event, "fallsBack", true);
	else
		copy_members(event, receipt, "waitSeconds");
	return event;
}

/* The provider answered a probe, so the task is charged for the failure whatever the error said. */
static json_t *
own_failure(const struct task_state *state, const json_t *receipt)
{
	const char *class = get_string_or(receipt, "failureClass", "crash");
	json_auto_t *retried = json_copy((json_t *)receipt);

	if (equal(class, "provider_unavailable") && !has_fallback(state, receipt))
		class = "transient";
	else if (!is_provider_fault(receipt))
		return failed_call(state, receipt, class);
	put_string(retried, "action", "retry");
	put_string(retried, "reason", "probe_passed");
	put_number(retried, "waitSeconds", task_limit(state, "backoffSeconds"));
	return failed_call(state, retried, class);
}

static json_t *
excuse_event(const struct task_state *state, const json_t *receipt)
{
	json_t *event = attempt_event(state, receipt, "step.ended", "skipped");

	put_string(event, "step", "excuse");
	copy_members(event, receipt, "failureClass evidence seconds");
	copy_members(event, get(receipt, "binding"), "provider");
	return event;
}

static json_t *
verdict_event(const struct task_state *state, const json_t *receipt)
{
	bool passed =
	    member_is(receipt, "verdict", "PASS") && member_is(receipt, "outcome", "passed");
	json_t *event =
	    attempt_event(state, receipt, "review.verdict", passed ? "passed" : "failed");

	copy_members(event, receipt, "verdict findings independent");
	/*
	 * The fingerprint is fixed, as a reviewer words the same objection differently each
	 * time.
	 */
	return passed ? event : with_failure(event, "review", "FAIL");
}

json_t *
call_cost(const struct task_state *state, const json_t *receipt)
{
	bool was_probed = call_needs_probe(state, receipt);

	if (get_flag(receipt, "cutOff"))
		return state->interrupted || state->spent.cut_offs <= CUT_OFFS_FORGIVEN
		    ? NULL
		    : failed_attempt(state, receipt, "crash", "cut-off");
	if (was_probed && providers_outage(&state->run->providers, get(receipt, "binding")))
		return excuse_event(state, receipt);
	if (get(receipt, "voided") || member_is(receipt, "parkAction", "refuse"))
		return NULL;
	if (get_flag(receipt, "treeCorrupt"))
		return failed_attempt(state, receipt, "crash", "tree-corrupt");
	if (member_is(receipt, "parkAction", "park"))
		return park_is_too_long(state, receipt)
		    ? failed_call(state, receipt, "provider_unavailable")
		    : park_event(state, receipt);
	if (seat_of(receipt) == SEAT_REVIEWER && get(receipt, "verdict"))
		return verdict_event(state, receipt);
	if (seat_of(receipt) == SEAT_REVIEWER || !call_had_its_try(receipt))
		return was_probed
		    ? own_failure(state, receipt)
		    : failed_call(state, receipt, get_string_or(receipt, "failureClass", "crash"));
	if (state->spent.plea)
		return NULL;
	if (seat_of(receipt) == SEAT_CODER && equal(state->tree, state->base_tree) &&
	    !state->foreign && !task_is_said_done(state))
		return failed_attempt(state, receipt, "no_change", "no-change");
	if (get_integer(receipt, "hop", 0) && member_is(receipt, "outcome", "passed"))
		return attempt_event(state, receipt, "fallback.attempt", "passed");
	return NULL;
}
