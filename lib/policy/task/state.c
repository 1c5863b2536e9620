#include "policy/task/state.h"

#include <math.h>

#include "base/containers.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/journal/tally.h"
#include "policy/task/ladder.h"
#include "policy/task/step.h"

static void
seating_reset(struct seating *seating, int hop)
{
	json_decref(seating->history);
	*seating = (struct seating){ .hop = hop, .history = json_array() };
}

static void
spending_release(struct spending *spent)
{
	for (size_t i = 0; i < SEAT_COUNT; i++)
		json_decref(spent->seats[i].history);
	json_decref(spent->unhealthy);
}

static void
spending_reset(struct spending *spent)
{
	spending_release(spent);
	*spent = (struct spending){ .unhealthy = json_array() };
	for (size_t i = 0; i < SEAT_COUNT; i++)
		seating_reset(&spent->seats[i], 0);
}

static void
set_heads(struct task_state *state, const json_t *event)
{
	const char *base = get_string_or(event, "baseHead", state->base);
	const char *tree = get_string_or(event, "taskHead", state->tree);

	if (!equal(base, state->base) || !equal(tree, state->tree))
		state->shown = (struct shown){ 0 };
	state->base = base;
	state->tree = tree;
	state->base_tree = get_string_or(event, "baseTree", state->base_tree);
}

/*
 * Only a new judgement of the code replaces the earlier findings or red check.  They are
 * still true after a crash or an out-of-scope edit, so the next prompt keeps them.
 */
void
task_note_failure(struct task_state *state, const json_t *failure)
{
	bool is_judgement = among(get_string(failure, "failureClass"), "review gate conflict");

	if (is_judgement)
		json_object_clear(state->last_failure);
	if (is_judgement || !get(state->last_failure, "logFile"))
		copy_members(state->last_failure, failure, "logFile");
	json_object_del(state->last_failure, "outOfScope");
	copy_members(state->last_failure, failure,
	    "failureClass phase findings outOfScope failedCheck failingIds evidence reason");
	state->spent.has_failed = true;
}

void
task_forget_reds(struct task_state *state)
{
	json_auto_t *known = json_copy(state->proofs);

	each_member (tree, receipt, known)
		if (!member_is(receipt, "outcome", "passed"))
			json_object_del(state->proofs, tree);
	if (!member_is(state->shown.trial, "outcome", "passed"))
		state->shown.trial = NULL;
}

static void
note_author(struct task_state *state, const json_t *receipt)
{
	json_t *binding = get(receipt, "binding");

	if (!binding || member_is(receipt, "taskHead", state->tree) ||
	    seat_of(receipt) == SEAT_REVIEWER)
		return;
	if (seat_of(receipt) == SEAT_CODER)
		state->coder = binding;
	push_once(state->authors, binding);
	state->reviewer = NULL;
}

static void
on_receipt(struct task_state *state, const json_t *receipt)
{
	const struct step_rules *rules = step_rules(step_of(receipt));

	task_note_hash(state, get_string(receipt, "taskHash"));
	note_author(state, receipt);
	set_heads(state, receipt);
	state->spent.receipt = receipt;
	state->uncounted = true;
	if (step_has_job(step_of(receipt)))
		state->spent.losses = 0;
	if (rules->apply)
		rules->apply(state, receipt);
	state->intent = NULL;
}

static void
on_intent(struct task_state *state, const json_t *intent)
{
	task_note_hash(state, get_string(intent, "taskHash"));
	state->intent = intent;
	state->interrupted = state->blocked = state->just_released = false;
	state->serial = (int)fmax(state->serial + 1, get_number(intent, "serial", 0));
	if (step_is_call(step_of(intent)) && !state->spent.attempt_head)
		state->spent.attempt_head = state->tree;
}

static void
fall_back(struct task_state *state, const json_t *attempt)
{
	struct seating *seating = &state->spent.seats[seat_of(attempt)];

	seating_reset(seating, (int)get_integer(attempt, "hop", seating->hop) + 1);
	state->spent.attempt_head = NULL;
	if (seat_of(attempt) == SEAT_REVIEWER) {
		json_array_append(state->spent.unhealthy, get(attempt, "binding"));
		state->reviewer = NULL;
	}
}

static void
on_attempt(struct task_state *state, const json_t *attempt)
{
	bool is_verdict = event_is(attempt, "review.verdict");
	struct seating *seating = &state->spent.seats[is_verdict ? SEAT_CODER : seat_of(attempt)];

	set_heads(state, attempt);
	if (event_is(attempt, "fix.rung"))
		state->spent.open_rung = NULL;
	if (is_verdict && member_is(attempt, "outcome", "passed"))
		state->shown.review = get_flag(attempt, "independent") ? "independent" : "self";
	if (!event_is_attempt(attempt))
		return;
	if (is_verdict)
		state->work = WORK_CODE;
	state->spent.attempts++;
	state->spent.backoff = get_number(attempt, "waitSeconds", 0);
	task_note_failure(state, attempt);
	if (member_is(attempt, "failureClass", "provider_unavailable"))
		seating->downs++;
	else if (!is_provider_fault(attempt))
		seating->failures++;
	seating->timeouts += member_is(attempt, "failureClass", "timeout");
	if (get(attempt, "signature") && !is_provider_fault(attempt))
		json_array_append(seating->history, get(attempt, "signature"));
	if (get_flag(attempt, "fallsBack"))
		fall_back(state, attempt);
}

static void
take_hint(struct task_state *state, const json_t *event)
{
	if (!get(event, "hint"))
		return;
	json_array_append(state->hints, get(event, "hint"));
	state->just_released = false;
	state->shown = (struct shown){ 0 };
	state->work = state->work == WORK_RESOLVE ? WORK_RESOLVE : WORK_CODE;
}

static void
on_release(struct task_state *state, const json_t *event)
{
	state->skipped = state->rejected = state->blocked = false;
	spending_reset(&state->spent);
	state->quarantine = state->reviewer = state->shown.clash = NULL;
	state->just_released = true;
	state->shown.red_forgotten = false;
	task_forget_reds(state);
	if (state->work == WORK_FIX)
		state->work = WORK_NONE;
	take_hint(state, event);
}

/*
 * A rewind has taken the task's commit off the branch.  The task's change is now that commit
 * against its parent, and the earlier review remains valid.
 */
static void
on_unlanded(struct task_state *state, const json_t *heads)
{
	const json_t *landing = state->commit;

	spending_reset(&state->spent);
	set_heads(state, heads);
	json_object_clear(state->proofs);
	state->shown = (struct shown){
		.scoped = true, .review = get_string(landing, "review"), .landing = landing
	};
	state->coder = get(landing, "coderBinding");
	state->commit = NULL;
	state->skipped = false;
	state->work = state->last_work = WORK_NONE;
	/* A task that was already done may have been done by a commit that is now gone. */
	if (!get(landing, "commit")) {
		state->base = state->base_tree = state->tree = NULL;
		state->shown = (struct shown){ 0 };
		state->work = WORK_CODE;
	}
}

/* A rejected task may be off the branch already, waiting to land again after an earlier rewind. */
static void
on_rewound(struct task_state *state, const json_t *event)
{
	const char *id = get_string(state->task, "taskId");

	if (state->commit && get(get(event, "unlanded"), id))
		on_unlanded(state, get(get(event, "unlanded"), id));
	if (state->commit || !member_is(event, "rejected", id))
		return;
	if (get(event, "hint"))
		on_release(state, event);
	else
		state->rejected = true;
}

/*
 * A new session discards the proofs if the gate or the setup has changed.  A blocked task
 * starts again at the first binding of each seat, since its provider may have recovered.
 */
static void
on_session(struct task_state *state, const json_t *event)
{
	if (!same_member(state->session, event, "gate") ||
	    !same_member(state->session, event, "setup") ||
	    !same_member(state->session, event, "proofHash")) {
		json_object_clear(state->proofs);
		state->shown.candidate = state->shown.trial = state->shown.evidence = NULL;
		/* cost() in step_gate.c still needs this for a receipt that is not yet counted. */
		state->shown.gated = state->shown.gated && state->uncounted;
	}
	state->session = event;
	task_forget_reds(state);
	if (state->work == WORK_FIX && !state->intent && get(state->red_gate, "proofId") &&
	    member_is(state->red_gate, "taskHead", state->tree))
		state->shown.red_forgotten = true;
	if (!state->intent && !state->uncounted)
		state->reviewer = NULL;
	if (!state->blocked)
		return;
	state->spent.backoff = state->spent.review_rounds = state->spent.excuses = 0;
	state->reviewer = NULL;
	json_array_clear(state->spent.unhealthy);
	for (size_t i = 0; i < SEAT_COUNT; i++)
		state->spent.seats[i].hop = state->spent.seats[i].downs = 0;
}

static void
fold(struct task_state *state, const json_t *event)
{
	if (event_is(event, "run.rewound"))
		on_rewound(state, event);
	else if (event_is(event, "run.started"))
		on_session(state, event);
	else if (event_is(event, "run.ended"))
		state->interrupted = state->interrupted || state->intent;
	if (!same_member(event, state->task, "taskId") ||
	    event_is(event, "park.woken review.attempt"))
		return;
	tally_add(state->tally, event);
	ladder_add(state->rungs, event);
	remarks_add(&state->remarks, event);
	state->uncounted = state->uncounted && event_is(event, "task.skipped");
	if (event_is(event, "review.verdict review.skipped fix.rung task.released"))
		state->ready_seq = get_integer(event, "seq", 0);
	if (event_is(event, "step.started")) {
		on_intent(state, event);
	} else if (event_is(event, "step.ended")) {
		on_receipt(state, event);
	} else if (event_is(event, ATTEMPT_TYPES)) {
		on_attempt(state, event);
	} else if (event_is(event, "review.skipped")) {
		state->shown.review = "skipped";
	} else if (event_is(event, "task.quarantined")) {
		task_note_hash(state, get_string(event, "taskHash"));
		state->quarantine = event;
	} else if (event_is(event, "task.released")) {
		on_release(state, event);
	} else if (event_is(event, "task.skipped")) {
		state->skipped = state->interrupted = true;
	}
}

void
task_note_hash(struct task_state *state, const char *task_hash)
{
	/* Version 1 hashed an entry with its secrets masked. */
	if (member_is(state->task, "maskedTaskHash", task_hash))
		task_hash = get_string(state->task, "taskHash");
	if (task_hash && state->task_hash && !equal(task_hash, state->task_hash)) {
		state->shown = (struct shown){ 0 };
		json_object_clear(state->proofs);
		state->spent.open_rung = NULL;
		state->spent.plea = state->conversation = NULL;
		state->work = state->work == WORK_RESOLVE ? WORK_RESOLVE : WORK_CODE;
	}
	state->task_hash = task_hash ? task_hash : state->task_hash;
}

void
task_state_init(
    struct task_state *state, const json_t *task, const json_t *events, const struct run_facts *run)
{
	*state = (struct task_state){ .task = task,
		.added = json_array(),
		.run = run,
		.proofs = json_object(),
		.work = WORK_CODE,
		.authors = json_array(),
		.hints = json_array(),
		.last_failure = json_object(),
		.tally = json_object(),
		.rungs = json_array() };
	spending_reset(&state->spent);
	remarks_init(&state->remarks);
	each_item (event, events)
		fold(state, event);
	/* A task that was removed from the plan ends as if it had been skipped. */
	if (get_flag(task, "removed"))
		state->skipped = state->interrupted = true;
}

void
task_state_release(struct task_state *state)
{
	json_t *owned[] = { state->added, state->proofs, state->authors, state->last_failure,
		state->tally, state->rungs, state->hints };

	for (size_t i = 0; i < COUNT(owned); i++)
		json_decref(owned[i]);
	spending_release(&state->spent);
	remarks_release(&state->remarks);
}

void
task_add_new(struct task_state *state, json_t *event)
{
	json_array_append_new(state->added, event);
	fold(state, event);
}

json_t *
task_event(const struct task_state *state, const char *type, const char *phase)
{
	json_t *event = json_pack("{ss}", "type", type);

	copy_members(event, state->task, "runId taskId");
	put_string(event, "phase", phase);
	if (state->base) {
		put_string(event, "baseHead", state->base);
		put_string(event, "taskHead", state->tree);
	}
	return event;
}
