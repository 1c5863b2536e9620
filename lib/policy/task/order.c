#include "policy/task/order.h"

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/journal/tally.h"
#include "policy/task/charge.h"

/* Each of these completes the order, and the receipt that goes with it. */
typedef void filler(struct situation *, json_t *order, json_t *receipt);

static void
describe_seat(struct situation *now, json_t *order, enum seat seat, const json_t *binding)
{
	const struct story *story = &now->story;
	const struct seating *seating = &story->spent.seats[seat];
	json_auto_t *park = charge_park_identity(story, binding);

	put_number(order, "attempt", story->spent.attempts + 1);
	put_number(order, "attempts", seating->failures + seating->downs);
	put(order, "history", seating->history);
	put_number(order, "costSpent", story->spent.cost);
	put_number(order, "parkCount", get_number(tally_find(story->tally, park), "parks", 0));
}

static void
fill_appoint(struct situation *now, json_t *order, json_t *receipt)
{
	const struct story *story = &now->story;

	(void)receipt;
	put_string(order, "taskClass", "review");
	put(order, "coderBinding",
	    story->coder ? story->coder : json_array_get(story_chain(story, SEAT_CODER), 0));
	put(order, "authors", story->authors);
	put(order, "unhealthyBindings", story->spent.unhealthy);
}

static void
fill_call(struct situation *now, json_t *order, json_t *receipt)
{
	struct story *story = &now->story;

	put_string(receipt, "seat", seat_name(now->seat));
	put_number(receipt, "hop", story->spent.seats[now->seat].hop);
	put(receipt, "binding", now->binding);
	if (now->rung)
		put_string(receipt, "rung", now->rung);
	describe_seat(now, order, now->seat, now->binding);
	if (now->seat == SEAT_REVIEWER) {
		json_t *attempt = story_event(story, "review.attempt", "review");

		copy_members(receipt, story->reviewer, "independent");
		copy_members(attempt, receipt, "binding independent");
		story_add_new(story, attempt);
		fill_appoint(now, order, receipt);
		return;
	}
	put_string(
	    order, "taskClass", now->seat == SEAT_CODER ? story_task_class(story) : "recovery");
	put_flag(order, "resumed", story->was_broken_off || !equal(story->tree, story->base_tree));
	if (json_object_size(story->lesson))
		put(order, "failure", story->lesson);
	copy_members(order, story->lesson, "logFile");
}

/* The call is not made again: its own intent is closed, with its result if it left one. */
static void
fill_collect(struct situation *now, json_t *order, json_t *receipt)
{
	const json_t *intent = now->story.intent;

	copy_members(receipt, intent, "phase step serial seat hop binding rung independent");
	describe_seat(now, order, seat_of(intent), get(intent, "binding"));
}

static void
fill_park(struct situation *now, json_t *order, json_t *receipt)
{
	const json_t *park = situation_park(now);
	double reset = get_instant(park, "resetAt", 0), parked = get_instant(park, "ts", 0);

	/* A reset that had already passed is waited for from the park, as tc-park decided. */
	if (reset <= parked)
		reset = parked + get_number(park, "waitSeconds", 0);
	put_string(receipt, "resetAt", instant_format(reset).iso);
	put(receipt, "binding", now->binding);
	copy_members(receipt, park, "provider parkCount failureClass failureFingerprint");
	copy_members(order, receipt, "provider parkCount resetAt");
}

static void
fill_backoff(struct situation *now, json_t *order, json_t *receipt)
{
	put_number(receipt, "waitSeconds", now->story.spent.backoff);
	copy_members(order, receipt, "waitSeconds");
}

static void
fill_repair(struct situation *now, json_t *order, json_t *receipt)
{
	(void)order;
	put_string(receipt, "rung", now->rung);
}

static void
fill_scope(struct situation *now, json_t *order, json_t *receipt)
{
	(void)receipt;
	if (now->story.has_foreign)
		put_flag(order, "hasForeign", true);
}

static void
fill_gate(struct situation *now, json_t *order, json_t *receipt)
{
	const json_t *targets = get(now->story.task, "targets");

	(void)receipt;
	put_new(order, "targets", targets ? json_deep_copy(targets) : json_array());
	put_flag(order, "allowFewerTests", get_flag(now->story.task, "allowFewerTests"));
	if (now->story.spent.open_rung)
		put(order, "only", get(now->story.red_gate, "failedCheck"));
}

static void
fill_checkpoint(struct situation *now, json_t *order, json_t *receipt)
{
	const struct proof *proof = &now->story.proof;

	fill_gate(now, order, receipt);
	put_string(order, "review", proof->review);
	put_flag(order, "repaired", now->story.was_repaired);
	copy_members(order, proof->clash, "ontoHead movedTree");
	copy_members(order, proof->candidate, "ontoHead candidate");
	if (member_is(order, "step", "commit")) {
		put_string(receipt, "review", proof->review);
		copy_members(receipt, now->story.task, "taskHash");
		copy_members(receipt, proof->candidate, "notProven");
	}
}

static json_t *
result_for(const struct situation *now, const char *status, const json_t *reason)
{
	const struct story *story = &now->story;
	json_t *result = json_object(), *rungs = json_array();

	copy_members(result, story->task, "taskId");
	put_string(result, "status", status);
	if (reason)
		put(result, "reason", reason);
	copy_members(result, story->commit, "commit review");
	each_item (event, story->rungs)
		if (!member_is(event, "outcome", "skipped"))
			json_array_append(rungs, get(event, "rung"));
	put_new(result, "rungs", rungs);
	if (json_array_size(get(story->commit, "notProven")))
		copy_members(result, story->commit, "notProven");
	return result;
}

static void
fill_done(struct situation *now, json_t *order, json_t *receipt)
{
	const struct story *story = &now->story;
	const char *status = story->commit ? "green" : "quarantined";

	(void)receipt;
	put_string(order, "status", status);
	put_new(order, "result",
	    result_for(now, status, story->commit ? NULL : get(story->quarantine, "reason")));
}

/* A reason is the table's word, and after a colon what it came down to. */
static void
add_detail(json_t *order, const char *detail)
{
	auto_free char *reason =
	    xformat("%s:%s", get_string(order, "reason"), detail ? detail : "");

	if (detail)
		put_string(order, "reason", reason);
}

static void
fill_block(struct situation *now, json_t *order, json_t *receipt)
{
	const char *provider = situation_faulted_provider(now);

	if (member_is(order, "reason", "dependency")) {
		add_detail(order, situation_dependency(now));
	} else if (provider) {
		add_detail(order, provider);
		add_detail(order, get_string(now->story.faults, provider));
		put_string(receipt, "provider", provider);
		put(receipt, "failureClass", get(now->story.faults, provider));
	}
	put_string(receipt, "outcome", "skipped");
	copy_members(receipt, order, "reason");
	put_string(order, "status", "blocked");
	put_new(order, "result", result_for(now, "blocked", get(order, "reason")));
}

static void
note_stop_loss(struct situation *now, const json_t *identity, json_t *receipt)
{
	json_t *event = story_event(&now->story, "stop.loss", get_string(receipt, "phase"));

	copy_members(event, identity, IDENTITY_KEYS);
	copy_members(event, tally_find(now->story.tally, identity), "attempts parks");
	copy_members(receipt, event, "failureClass failureFingerprint");
	story_add_new(&now->story, event);
}

static void
fill_quarantine(struct situation *now, json_t *order, json_t *receipt)
{
	json_auto_t *park = charge_park_identity(&now->story, get(now->receipt, "binding"));
	const char *reason = get_string(order, "reason");

	put_string(receipt, "type", "task.quarantined");
	copy_members(receipt, now->story.task, "taskHash");
	copy_members(receipt, now->story.lesson,
	    "failureClass findings outOfScope failedCheck failingIds evidence logFile");
	copy_members(receipt, now->receipt, "binding");
	if (among(reason, "park_limit review_void no_reviewer rung_cannot_run recovery_stop"))
		copy_members(receipt, now->receipt, "failureClass evidence logFile");
	if (equal(reason, "park_limit")) {
		note_stop_loss(now, park, receipt);
	} else if (equal(reason, "stop_loss")) {
		note_stop_loss(now, situation_stop_loss(now), receipt);
		add_detail(order, get_string(receipt, "failureClass"));
	} else if (equal(reason, "review_void")) {
		add_detail(order, get_string(now->receipt, "voided"));
	} else if (equal(reason, "recovery_stop")) {
		add_detail(order, get_string(now->receipt, "reason"));
	}
	copy_members(receipt, order, "reason");
}

static const struct {
	const char *steps;
	filler *fill;
} fillers[] = {
	{ CALL_STEPS, fill_call },
	{ "collect", fill_collect },
	{ "appoint", fill_appoint },
	{ "park queue", fill_park },
	{ "backoff", fill_backoff },
	{ "repair", fill_repair },
	{ "scope", fill_scope },
	{ "gate", fill_gate },
	{ "checkpoint move commit", fill_checkpoint },
	{ "block", fill_block },
	{ "quarantine", fill_quarantine },
	{ "done", fill_done },
};

json_t *
order_for(struct situation *now, const struct transition *row)
{
	struct story *story = &now->story;
	const char *phase = row->phase ? row->phase : get_string_or(now->receipt, "phase", "code");
	json_t *order = json_pack("{ss ss}", "step", row->step, "reason", row->reason);
	json_auto_t *receipt = story_event(story, "step.ended", phase);
	bool has_intent = !among(row->step, "collect block quarantine done");

	put_string(receipt, "step", row->step);
	if (has_intent)
		put_number(receipt, "serial", story->serial + 1);
	for (size_t i = 0; i < COUNT(fillers); i++)
		if (among(row->step, fillers[i].steps))
			fillers[i].fill(now, order, receipt);
	copy_members(order, receipt, "phase serial baseHead taskHead seat hop rung binding");
	put_string(order, "baseTree", story->base_tree);
	/* A step that was cut off starts again from the tree in its intent. */
	if (story->intent && story->base_tree && !among(row->step, "collect done"))
		put_flag(order, "restore", true);
	if (has_intent) {
		json_t *intent = json_copy(receipt);

		put_string(intent, "type", "step.started");
		copy_members(intent, story->task, "taskHash");
		json_array_append_new(story->added, intent);
	}
	put(order, "events", story->added);
	if (!equal(row->step, "done"))
		put(order, "receipt", receipt);
	return order;
}
