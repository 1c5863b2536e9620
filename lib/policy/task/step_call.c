/* `code`, `review`, `fix` and `resolve` call an agent.  `collect` ends a call that was cut off. */
#include "base/containers.h"
#include "base/text.h"
#include "policy/journal/tally.h"
#include "policy/task/attempt.h"
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	struct spending *spent = &state->spent;
	bool cut_off = get_flag(receipt, "cutOff"),
	     parked = member_is(receipt, "parkAction", "park");

	spent->calls += !parked && !(cut_off && state->interrupted);
	spent->cut_offs = cut_off ? spent->cut_offs + !state->interrupted : 0;
	if (spent->has_failed)
		spent->seconds += get_number(receipt, "seconds", 0);
	state->was_broken_off = cut_off || parked;
	if (!state->was_broken_off && !member_is(receipt, "parkAction", "refuse"))
		spent->attempt_head = NULL;
	spent->cost += get_number(receipt, "costUsd", 0);
	state->corrupt = get_flag(receipt, "treeCorrupt");
	if (get(receipt, "outOfScope")) {
		state->foreign = get(receipt, "outOfScope");
		state->shown = (struct shown){ 0 };
	}
	/* A failed conversation is not resumed, as it may be the cause: its context may be full. */
	if (seat_of(receipt) == SEAT_CODER)
		state->conversation =
		    parked || member_is(receipt, "outcome", "passed") ? receipt : NULL;
	if (seat_of(receipt) == SEAT_REVIEWER || !call_had_its_try(receipt))
		return;
	if (among(get_string(receipt, "claim"), "question declined"))
		state->question = spent->plea = receipt;
	if (spent->plea || get_flag(receipt, "unresolved"))
		return;
	state->last_work = state->work;
	state->work = WORK_NONE;
	spent->open_rung = get_string(receipt, "rung");
	spent->fixer = get(receipt, "binding");
	/* If the fixer changed nothing, the red may have been a flake, so the gate runs again. */
	if (spent->open_rung && member_is(state->red_gate, "taskHead", state->tree) &&
	    !get_flag(state->red_gate, "timedOut"))
		task_forget_reds(state);
}

static void
describe_seat(struct situation *now, json_t *request, enum seat seat, const json_t *binding)
{
	const struct task_state *state = &now->state;
	const struct seating *seating = &state->spent.seats[seat];
	json_auto_t *park = park_identity(state, binding);

	put_number(request, "attempt", state->spent.attempts + 1);
	put_number(request, "attempts", seating->failures + seating->downs);
	put(request, "history", seating->history);
	put_number(request, "costSpent", state->spent.cost);
	put_number(request, "parkCount", get_number(tally_find(state->tally, park), "parks", 0));
}

static void
put_hints(const struct task_state *state, json_t *request)
{
	auto_buf struct buf text = { 0 };

	add_joined(&text, state->hints, "\n\n");
	if (text.length)
		put_new(request, "hint", string_from_buf(&text));
}

static void
put_accounts_of_dependencies(const struct task_state *state, json_t *request)
{
	json_auto_t *accounts = json_array();

	each_item (id, get(state->task, "blockedBy")) {
		json_t *account = get(get(state->run->landed, json_string_value(id)), "account");

		if (account)
			json_array_append_new(
			    accounts, json_pack("{sO sO}", "taskId", id, "account", account));
	}
	if (json_array_size(accounts))
		put(request, "accounts", accounts);
}

static void
request_review(struct situation *now, json_t *request, json_t *receipt)
{
	struct task_state *state = &now->state;
	json_t *attempt = task_event(state, "review.attempt", "review");
	struct remarks before_verdict = state->remarks;

	before_verdict.verdict = NULL;
	remarks_put_words(&before_verdict, request);
	remarks_put_proof(&before_verdict, state->shown.evidence, request);
	if (!task_is_said_done(state) && member_is(request, "claim", "already-done"))
		put_string(request, "claim", "done");
	put_rules_for_tests(state, request);
	copy_members(receipt, state->reviewer, "independent");
	copy_members(attempt, receipt, "binding independent");
	task_add_new(state, attempt);
	appoint_step.request(now, request, receipt);
}

static void
request_call(struct situation *now, json_t *request, json_t *receipt)
{
	struct task_state *state = &now->state;

	put_string(receipt, "seat", seat_name(now->seat));
	put_number(receipt, "hop", now->hop);
	put(receipt, "binding", now->binding);
	if (now->rung)
		put_string(receipt, "rung", now->rung);
	describe_seat(now, request, now->seat, now->binding);
	put_hints(state, request);
	if (get(state->task, "maxCost"))
		put_number(
		    request, "maxCost", get_number(state->task, "maxCost", 0) - state->run->cost);
	if (now->seat == SEAT_REVIEWER) {
		request_review(now, request, receipt);
		return;
	}
	put_seating(state, now->seat, request);
	put_accounts_of_dependencies(state, request);
	if (get(request, "hint"))
		copy_members(request, state->question, "claim account");
	if (now->seat == SEAT_CODER && same_member(state->conversation, receipt, "binding"))
		copy_members(request, state->conversation, "sessionId");
	put_flag(
	    request, "resumed", state->was_broken_off || !equal(state->tree, state->base_tree));
	if (json_object_size(state->last_failure))
		put(request, "failure", state->last_failure);
	copy_members(request, state->last_failure, "logFile");
}

/*
 * `collect` does not repeat the call.  It writes the missing receipt for the call's intent,
 * with the call's result if one was saved.
 */
static void
request_collect(struct situation *now, json_t *request, json_t *receipt)
{
	const json_t *intent = now->state.intent;

	copy_members(receipt, intent, "phase step serial seat hop binding rung independent");
	describe_seat(now, request, seat_of(intent), get(intent, "binding"));
}

const struct step_rules call_step = { apply, call_cost, request_call };
const struct step_rules collect_step = { .request = request_collect };
