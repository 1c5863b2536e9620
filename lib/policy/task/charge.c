#include "policy/task/charge.h"

#include "base/digest.h"
#include "base/text.h"
#include "policy/journal/tally.h"

enum {
	CUT_OFFS_FORGIVEN = 1,
	TIMEOUTS_BEFORE_FALLBACK = 2,
};

static json_t *
event_for(const struct story *story, const json_t *receipt, const char *type, const char *outcome)
{
	json_t *event = story_event(story, type, get_string(receipt, "phase"));

	copy_members(event, receipt, "seat hop binding logFile");
	if (outcome)
		put_string(event, "outcome", outcome);
	return event;
}

static json_t *
failure(json_t *event, const char *failure_class, const char *fingerprint)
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

static json_t *
failed_attempt(const struct story *story, const json_t *receipt, const char *failure_class,
    const char *fingerprint)
{
	return failure(
	    event_for(story, receipt, attempt_type(receipt), "failed"), failure_class, fingerprint);
}

json_t *
charge_park_identity(const struct story *story, const json_t *binding)
{
	const char *provider = get_string_or(binding, "provider", "unknown");
	json_t *event = failure(story_event(story, "park.parked", NULL), "rate_limited", provider);

	if (story->spent.attempt_head)
		put_string(event, "taskHead", story->spent.attempt_head);
	put_string(event, "provider", provider);
	return event;
}

static json_t *
charge_park(const struct story *story, const json_t *receipt)
{
	json_t *event = charge_park_identity(story, get(receipt, "binding"));

	put_number(event, "parkCount", get_number(tally_find(story->tally, event), "parks", 0) + 1);
	copy_members(event, receipt, "phase seat binding resetAt waitSeconds evidence");
	return event;
}

/* Reviewers have no fixed chain: tc-seat is asked for another, and may find none. */
static bool
has_fallback(const struct story *story, const json_t *receipt)
{
	const json_t *chain = story_chain(story, seat_of(receipt));

	return seat_of(receipt) == SEAT_REVIEWER ||
	    (size_t)get_integer(receipt, "hop", 0) + 1 < json_array_size(chain);
}

static bool
park_is_too_long(const struct story *story, const json_t *receipt)
{
	const json_t *longest = get(story->session, "fallbackAfterParkSeconds");

	return longest && get_number(receipt, "waitSeconds", 0) > json_number_value(longest) &&
	    has_fallback(story, receipt) && !story->spent.review_rounds;
}

/* Whether this call, which found its engine down, is the last that the limits allow. */
static bool
chain_is_dead(const struct story *story, const json_t *receipt)
{
	const struct seating *seating = &story->spent.seats[seat_of(receipt)];
	bool reviews = seat_of(receipt) == SEAT_REVIEWER;
	int tries = 1 + (reviews ? story->spent.review_rounds : seating->downs);

	if (reviews ? tries == 1 : has_fallback(story, receipt))
		return false;
	return tries >= STOP_LOSS_ATTEMPTS ||
	    tries + seating->failures >= story_limit(story, "maxAttempts");
}

static json_t *
faulted_providers(const struct story *story, const json_t *receipt, bool whole_chain)
{
	json_t *providers = json_array();

	push_string(providers, get_string_or(get(receipt, "binding"), "provider", "unknown"));
	if (whole_chain && seat_of(receipt) != SEAT_REVIEWER)
		each_item (binding, story_chain(story, seat_of(receipt)))
			if (get_string(binding, "provider") &&
			    !array_holds(providers, get(binding, "provider")))
				json_array_append(providers, get(binding, "provider"));
	return providers;
}

static json_t *
charge_failed_call(const struct story *story, const json_t *receipt, const char *failure_class)
{
	const struct seating *seating = &story->spent.seats[seat_of(receipt)];
	bool down = equal(failure_class, "provider_unavailable");
	bool timeout = equal(failure_class, "timeout");
	struct digest binding = digest_json(get(receipt, "binding"));
	auto_free char *fingerprint = down || timeout || is_provider_fault(receipt)
	    ? xformat("binding-%.16s", binding.hex)
	    : xformat("exit-%lld", get_integer(receipt, "exitCode", 0));
	json_t *event = failed_attempt(story, receipt, failure_class, fingerprint);

	copy_members(event, receipt, "exitCode evidence action reason signature");
	if (is_provider_fault(receipt) || (down && chain_is_dead(story, receipt)))
		put_new(event, "faulted", faulted_providers(story, receipt, down));
	else if (has_fallback(story, receipt) &&
	    (down || (timeout && seating->timeouts + 1 >= TIMEOUTS_BEFORE_FALLBACK)))
		put_flag(event, "fallsBack", true);
	else
		copy_members(event, receipt, "waitSeconds");
	return event;
}

static json_t *
charge_verdict(const struct story *story, const json_t *receipt)
{
	bool passed =
	    member_is(receipt, "verdict", "PASS") && member_is(receipt, "outcome", "passed");
	json_t *event = event_for(story, receipt, "review.verdict", passed ? "passed" : "failed");

	copy_members(event, receipt, "verdict findings independent");
	/* A reviewer words the same objection differently every time. */
	return passed ? event : failure(event, "review", "FAIL");
}

static json_t *
charge_call(const struct story *story, const json_t *receipt)
{
	if (get_flag(receipt, "cutOff"))
		return story->interrupted || story->spent.cut_offs <= CUT_OFFS_FORGIVEN
		    ? NULL
		    : failed_attempt(story, receipt, "crash", "cut-off");
	if (get(receipt, "voided") || member_is(receipt, "parkAction", "refuse"))
		return NULL;
	if (get_flag(receipt, "treeCorrupt"))
		return failed_attempt(story, receipt, "crash", "tree-corrupt");
	if (member_is(receipt, "parkAction", "park"))
		return park_is_too_long(story, receipt)
		    ? charge_failed_call(story, receipt, "provider_unavailable")
		    : charge_park(story, receipt);
	if (seat_of(receipt) == SEAT_REVIEWER && get(receipt, "verdict"))
		return charge_verdict(story, receipt);
	if (seat_of(receipt) == SEAT_REVIEWER || !call_had_its_try(receipt))
		return charge_failed_call(
		    story, receipt, get_string_or(receipt, "failureClass", "crash"));
	if (seat_of(receipt) == SEAT_CODER && equal(story->tree, story->base_tree) &&
	    !story->has_foreign)
		return failed_attempt(story, receipt, "no_change", "no-change");
	if (get_integer(receipt, "hop", 0) && member_is(receipt, "outcome", "passed"))
		return event_for(story, receipt, "fallback.attempt", "passed");
	return NULL;
}

static json_t *
charge_scope(const struct story *story, const json_t *receipt)
{
	json_t *event;

	if (!member_is(receipt, "outcome", "passed")) {
		event = failed_attempt(
		    story, receipt, "scope", digest_json(get(receipt, "outOfScope")).hex);
		copy_members(event, receipt, "outOfScope savedRef");
		return event;
	}
	/* What a resolver made of two people's work is always looked at. */
	if (!get(receipt, "reviewRequired") || get_flag(receipt, "reviewRequired") ||
	    story->was_moved)
		return NULL;
	event = event_for(story, receipt, "review.skipped", "skipped");
	put_string(event, "phase", "review");
	copy_members(event, receipt, "reason");
	return event;
}

/* The gate judges the rung before it.  The red gate that opened the ladder is no attempt. */
static json_t *
charge_gate(const struct story *story, const json_t *receipt)
{
	json_t *event;

	if (!story->spent.open_rung)
		return NULL;
	event = event_for(story, receipt, "fix.rung", story->proof.gated ? "passed" : "failed");
	put_string(event, "phase", "fix");
	put_string(event, "rung", story->spent.open_rung);
	if (story->spent.fixer)
		put(event, "binding", story->spent.fixer);
	copy_members(event, story->red_gate, "failureClass failureFingerprint");
	copy_members(event, receipt, "failedCheck failingIds reason");
	return event;
}

json_t *
charge_receipt(const struct story *story)
{
	const json_t *receipt = story->uncharged ? story->spent.receipt : NULL;
	const char *step = get_string(receipt, "step");

	if (among(step, CALL_STEPS))
		return charge_call(story, receipt);
	if (equal(step, "scope"))
		return charge_scope(story, receipt);
	return equal(step, "gate") ? charge_gate(story, receipt) : NULL;
}
