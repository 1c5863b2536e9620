#include "view/narrate.h"

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "view/failure.h"
#include "view/tell.h"
#include "view/words.h"

void
add_member(struct buf *out, const char *before, const json_t *event, const char *key)
{
	if (!says_nothing(get_string(event, key)))
		buf_printf(out, "%s%s", before, get_string(event, key));
}

static void
add_who(struct buf *out, const char *before, const json_t *event)
{
	buf_puts(out, get(event, "binding") ? before : "");
	add_binding(out, get(event, "binding"));
}

void
add_cause(struct buf *out, const json_t *event)
{
	auto_buf struct buf cause = { 0 };

	add_failure(&cause, event);
	if (!cause.length)
		add_fault(&cause, event);
	if (cause.length)
		buf_printf(out, ": %s", cause.data);
	else
		add_member(out, ": ", event, "reason");
}

static void
add_reset(struct buf *out, const json_t *event)
{
	double reset = get_instant(event, "resetAt", 0);

	if (reset > 0)
		buf_printf(out, " until %s", say_when(reset, get_instant(event, "ts", 0)).text);
}

static void
tell_intent(struct buf *out, const json_t *event)
{
	add_intent(out, event);
	add_reset(out, event);
	if (get(event, "waitSeconds"))
		buf_printf(out, " for %s", say_duration(get_number(event, "waitSeconds", 0)).text);
}

static void
tell_receipt(struct buf *out, const json_t *event)
{
	buf_printf(out, "%s %s",
	    get_string_or(event, "step", get_string_or(event, "phase", "step")),
	    get_string_or(event, "outcome", "ended"));
	buf_puts(out, get_flag(event, "speculative") ? " on top of others' work" : "");
	if (member_is(event, "outcome", "failed"))
		add_cause(out, event);
	if (json_array_size(get(event, "notProven"))) {
		buf_puts(out, "; red already: ");
		add_some(out, get(event, "notProven"), 3);
	}
	if (json_array_size(get(event, "flaky"))) {
		buf_puts(out, "; flaky: ");
		add_some(out, get(event, "flaky"), 3);
	}
	add_member(out, "; saved as ", event, "savedRef");
}

static void
tell_unjudged(struct buf *out, const json_t *event)
{
	(void)event;
	buf_puts(out, "gate ran, and will be judged when its base is proved");
}

static void
tell_rerun(struct buf *out, const json_t *event)
{
	buf_puts(out, "gate is run again, in case it is a flake");
	add_cause(out, event);
}

static void
tell_conflict(struct buf *out, const json_t *event)
{
	buf_puts(out, "does not fit on others' work");
	add_cause(out, event);
}

static void
tell_drop_out(struct buf *out, const json_t *event)
{
	buf_puts(out, "left the merge queue");
	if (member_is(event, "failureClass", "gate"))
		buf_puts(out, ", red on top of what has landed");
	else
		add_cause(out, event);
}

static void
tell_remark(struct buf *out, const json_t *event)
{
	add_member(out, "", event, "reason");
}

static void
tell_call(struct buf *out, const json_t *event)
{
	buf_puts(out, get_string_or(event, "seat", "agent"));
	add_who(out, " ", event);
	if (get_flag(event, "cutOff"))
		buf_puts(out, " was cut off");
	else if (get_flag(event, "timedOut"))
		buf_puts(out, " timed out");
	else if (get_integer(event, "exitCode", 0))
		buf_printf(out, " exited %lld", get_integer(event, "exitCode", 0));
	else
		buf_puts(out, " finished");
	if (get(event, "seconds"))
		buf_printf(out, " after %s", say_duration(get_number(event, "seconds", 0)).text);
	buf_printf(out, ", %s",
	    get(event, "costUsd") ? say_dollars(get_number(event, "costUsd", 0)).text : "unpriced");
	add_member(out, "; void: ", event, "voided");
	if (!member_is(event, "claim", "done"))
		add_member(out, "; it says: ", event, "claim");
}

static void
tell_commit(struct buf *out, const json_t *event)
{
	if (get(event, "commit"))
		buf_printf(out, "landed as %.12s", get_string(event, "commit"));
	else if (member_is(event, "reason", "already_done"))
		buf_puts(out, "already done, so no commit");
	else
		tell_receipt(out, event);
	add_member(out, ", ", event, "proof");
	each_item (item, get(event, "attention"))
		add_member(out, ", ", item, "kind");
	add_member(out, ", review ", event, "review");
}

static void
tell_edit(struct buf *out, const json_t *event)
{
	(void)event;
	buf_puts(out, "its workspace has changed");
}

static void
tell_halt(struct buf *out, const json_t *event)
{
	if (member_is(event, "reason", "needs_answer") && get(event, "account")) {
		buf_puts(out, "asks: ");
		add_flowed(out, get_string(event, "account"));
		return;
	}
	buf_puts(out, event_is(event, "step.ended") ? "blocked: " : "quarantined: ");
	add_reason(out, get_string_or(event, "reason", get_string(event, "failureClass")));
}

static void
tell_attempt(struct buf *out, const json_t *event)
{
	buf_printf(out, "%s %s", event_is(event, "fallback.attempt") ? "fallback" : "attempt",
	    get_string_or(event, "outcome", "made"));
	if (get(event, "failureClass"))
		buf_printf(out, " (%s)", get_string(event, "failureClass"));
	add_cause(out, event);
	buf_puts(out, get_flag(event, "fallsBack") ? "; falling back" : "");
}

static void
tell_review(struct buf *out, const json_t *event)
{
	const char *outcome = get_string_or(event, "outcome", "begins");

	buf_printf(out, "review %s",
	    event_is(event, "review.skipped") ? "skipped"
					      : get_string_or(event, "verdict", outcome));
	add_who(out, " by ", event);
	buf_puts(out, json_is_false(get(event, "independent")) ? ", not independent" : "");
	add_cause(out, event);
}

static void
tell_rung(struct buf *out, const json_t *event)
{
	buf_printf(out, "rung %s %s", get_string(event, "rung"),
	    get_string_or(event, "outcome", "begins"));
	if (member_is(event, "outcome", "skipped"))
		add_member(out, ": ", event, "reason");
}

static void
tell_park(struct buf *out, const json_t *event)
{
	buf_printf(out, "%s on %s", event_is(event, "park.parked") ? "parked" : "still parked",
	    get_string(event, "provider"));
	add_reset(out, event);
	if (member_is(event, "reason", "reserve"))
		buf_puts(out, ", to keep its reserve");
	else
		buf_printf(out, " (park %lld)", get_integer(event, "parkCount", 0));
}

static void
tell_woken(struct buf *out, const json_t *event)
{
	buf_printf(out, "woken from the park on %s", get_string(event, "provider"));
	add_member(out, ": ", event, "reason");
}

static void
tell_stop_loss(struct buf *out, const json_t *event)
{
	buf_puts(out, "stop-loss reached");
	add_member(out, " on ", event, "failureClass");
}

static void
tell_released(struct buf *out, const json_t *event)
{
	buf_puts(out, "released");
	if (!member_is(event, "reason", "released"))
		add_member(out, ": ", event, "reason");
	add_member(out, ", and told: ", event, "hint");
}

static void
tell_skipped(struct buf *out, const json_t *event)
{
	(void)event;
	buf_puts(out, "skipped");
}

static void
tell_excuse(struct buf *out, const json_t *event)
{
	(void)event;
	buf_puts(out, "that was its provider's fault, and counts as no attempt");
}

static bool
is_failure(const json_t *event)
{
	return member_is(event, "outcome", "failed");
}

static bool
is_unjudged(const json_t *gate)
{
	return get_flag(gate, "speculative") && !get(gate, "outcome");
}

static bool
is_rerun(const json_t *gate)
{
	return get_flag(gate, "again");
}

static bool
blames_nobody(const json_t *gate)
{
	return get_flag(gate, "speculative") && is_failure(gate);
}

/* In a journal from before the merge queue, a checkpoint runs the gate and gives its reason. */
static bool
only_commits(const json_t *checkpoint)
{
	return !is_failure(checkpoint) && get(checkpoint, "movedTree") &&
	    !get(checkpoint, "reason");
}

static bool
drops_out(const json_t *checkpoint)
{
	return is_failure(checkpoint) && get(checkpoint, "ontoHead") && !get(checkpoint, "serial");
}

/*
 * The first matching row is used, and a row with no steps matches every step.  A failed event is
 * drawn in red, unless its row says yellow.
 */
static const struct telling {
	const char *types;
	const char *steps;
	teller *tell;
	enum weight weight;
	enum ink ink;
	bool (*only_if)(const json_t *event);
} tellings[] = {
	{ "decision", NULL, tell_decision, WEIGHT_DETAIL, INK_FAINT },
	{ "remark", NULL, tell_remark, WEIGHT_OUTCOME },
	{ "run.started", NULL, tell_run_started, WEIGHT_PROGRESS, INK_BOLD },
	{ "run.ended", NULL, tell_run_ended, WEIGHT_DETAIL, INK_BOLD },
	{ "run.rewound", NULL, tell_rewound, WEIGHT_OUTCOME, INK_BOLD },
	{ "step.started", "probe", tell_probe, WEIGHT_PROGRESS },
	{ "step.ended", "probe", tell_probe, WEIGHT_OUTCOME },
	{ "step.ended", "excuse", tell_excuse, WEIGHT_OUTCOME, INK_YELLOW },
	{ "step.ended", "lost", tell_lost, WEIGHT_OUTCOME, INK_YELLOW },
	{ "step.ended", "replan", tell_replan, WEIGHT_OUTCOME },
	{ "step.started", "code fix resolve review repair baseline rebaseline backoff", tell_intent,
	    WEIGHT_PROGRESS },
	{ "step.started", NULL, tell_intent, WEIGHT_DETAIL, INK_FAINT },
	{ "step.ended", "code fix resolve review", tell_call, WEIGHT_OUTCOME },
	{ "step.ended", "commit", tell_commit, WEIGHT_OUTCOME, INK_GREEN },
	{ "step.ended", "block", tell_halt, WEIGHT_OUTCOME, INK_YELLOW },
	{ "step.ended", "edit", tell_edit, WEIGHT_OUTCOME },
	{ "step.ended", "rebaseline", tell_rebaseline, WEIGHT_OUTCOME },
	{ "step.ended", "stack", tell_conflict, WEIGHT_OUTCOME, INK_YELLOW, is_failure },
	{ "step.ended", "gate", tell_rerun, WEIGHT_OUTCOME, INK_YELLOW, is_rerun },
	{ "step.ended", "gate", tell_unjudged, WEIGHT_DETAIL, INK_FAINT, is_unjudged },
	{ "step.ended", "gate", tell_receipt, WEIGHT_OUTCOME, INK_YELLOW, blames_nobody },
	{ "step.ended", "checkpoint", tell_drop_out, WEIGHT_OUTCOME, INK_YELLOW, drops_out },
	{ "step.ended", "checkpoint", tell_receipt, WEIGHT_DETAIL, INK_PLAIN, only_commits },
	{ "step.ended", "prepare scope evidence appoint stack queue park backoff", tell_receipt,
	    WEIGHT_DETAIL },
	{ "step.ended", NULL, tell_receipt, WEIGHT_OUTCOME },
	{ "retry.attempt fallback.attempt", NULL, tell_attempt, WEIGHT_OUTCOME },
	{ "review.attempt", NULL, tell_review, WEIGHT_DETAIL, INK_FAINT },
	{ "review.verdict review.skipped", NULL, tell_review, WEIGHT_OUTCOME },
	{ "fix.rung", NULL, tell_rung, WEIGHT_OUTCOME },
	{ "park.parked", NULL, tell_park, WEIGHT_OUTCOME, INK_YELLOW },
	{ "park.heartbeat", NULL, tell_park, WEIGHT_DETAIL, INK_FAINT },
	{ "park.woken", NULL, tell_woken, WEIGHT_OUTCOME },
	{ "task.quarantined", NULL, tell_halt, WEIGHT_OUTCOME, INK_RED },
	{ "task.released", NULL, tell_released, WEIGHT_OUTCOME, INK_BOLD },
	{ "task.skipped", NULL, tell_skipped, WEIGHT_OUTCOME, INK_BOLD },
	{ "stop.loss", NULL, tell_stop_loss, WEIGHT_OUTCOME, INK_RED },
};

struct narration
narrate(const json_t *event)
{
	struct narration told = { 0 };

	for (const struct telling *row = tellings; row < tellings + COUNT(tellings); row++)
		if (event_is(event, row->types) &&
		    (!row->steps || among(get_string(event, "step"), row->steps)) &&
		    (!row->only_if || row->only_if(event))) {
			row->tell(&told.text, event);
			told.weight = row->weight;
			told.ink = is_failure(event) && row->ink != INK_YELLOW ? INK_RED : row->ink;
			break;
		}
	return told;
}
