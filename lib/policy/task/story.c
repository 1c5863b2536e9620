#include "policy/task/story.h"

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/journal/tally.h"
#include "policy/task/ending.h"
#include "policy/task/ladder.h"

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
story_task_class(const struct story *story)
{
	return get_string_or(story->task, "taskClass", "implementation");
}

const json_t *
story_chain(const struct story *story, enum seat seat)
{
	const json_t *roster = get(get(story->session, "seats"), story_task_class(story));

	return seat ? get(roster, seat_names[seat]) : NULL;
}

double
story_limit(const struct story *story, const char *name)
{
	double usual = equal(name, "maxAttempts") ? 3
	    : equal(name, "maxSeconds")           ? 1800
	    : equal(name, "maxCalls")             ? 12
						  : 5;

	return get_number(get(story->task, "limits"), name, usual);
}

bool
is_provider_fault(const json_t *failure)
{
	return among(get_string(failure, "failureClass"), "auth quota_exhausted unknown_model") &&
	    !member_is(failure, "action", "retry");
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

static void
seat_afresh(struct seating *seating, int hop)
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
spend_afresh(struct spending *spent)
{
	spending_release(spent);
	*spent = (struct spending){ .unhealthy = json_array() };
	for (size_t i = 0; i < SEAT_COUNT; i++)
		seat_afresh(&spent->seats[i], 0);
}

static void
set_heads(struct story *story, const json_t *event)
{
	const char *base = get_string_or(event, "baseHead", story->base);
	const char *tree = get_string_or(event, "taskHead", story->tree);

	if (!equal(base, story->base) || !equal(tree, story->tree))
		story->proof = (struct proof){ 0 };
	story->base = base;
	story->tree = tree;
	story->base_tree = get_string_or(event, "baseTree", story->base_tree);
}

/* A crash or an escape does not make the findings or the red check before it untrue. */
void
story_learn(struct story *story, const json_t *failure)
{
	bool is_judgement = among(get_string(failure, "failureClass"), "review gate conflict");

	if (is_judgement)
		json_object_clear(story->lesson);
	if (is_judgement || !get(story->lesson, "logFile"))
		copy_members(story->lesson, failure, "logFile");
	json_object_del(story->lesson, "outOfScope");
	copy_members(story->lesson, failure,
	    "failureClass phase findings outOfScope failedCheck failingIds evidence reason");
	story->spent.has_failed = true;
}

static void
note_author(struct story *story, const json_t *receipt)
{
	json_t *binding = get(receipt, "binding");

	if (!binding || member_is(receipt, "taskHead", story->tree) ||
	    seat_of(receipt) == SEAT_REVIEWER)
		return;
	if (seat_of(receipt) == SEAT_CODER)
		story->coder = binding;
	if (!array_holds(story->authors, binding))
		json_array_append(story->authors, binding);
	story->reviewer = NULL;
}

static void
on_receipt(struct story *story, const json_t *receipt)
{
	story_retell(story, get_string(receipt, "taskHash"));
	note_author(story, receipt);
	set_heads(story, receipt);
	story->spent.receipt = receipt;
	story->uncharged = true;
	ending_fold(story, receipt);
	story->intent = NULL;
}

static void
on_intent(struct story *story, const json_t *intent)
{
	story_retell(story, get_string(intent, "taskHash"));
	story->intent = intent;
	story->interrupted = story->blocked = story->just_released = false;
	story->serial++;
	if (among(get_string(intent, "step"), CALL_STEPS) && !story->spent.attempt_head)
		story->spent.attempt_head = story->tree;
}

static void
fall_back(struct story *story, const json_t *attempt)
{
	struct seating *seating = &story->spent.seats[seat_of(attempt)];

	seat_afresh(seating, seating->hop + 1);
	story->spent.attempt_head = NULL;
	if (seat_of(attempt) == SEAT_REVIEWER) {
		json_array_append(story->spent.unhealthy, get(attempt, "binding"));
		story->reviewer = NULL;
	}
}

static void
on_attempt(struct story *story, const json_t *attempt)
{
	bool is_verdict = event_is(attempt, "review.verdict");
	struct seating *seating = &story->spent.seats[is_verdict ? SEAT_CODER : seat_of(attempt)];

	set_heads(story, attempt);
	if (event_is(attempt, "fix.rung"))
		story->spent.open_rung = NULL;
	if (is_verdict && member_is(attempt, "outcome", "passed"))
		story->proof.review = get_flag(attempt, "independent") ? "independent" : "self";
	if (!event_is_attempt(attempt))
		return;
	if (is_verdict)
		story->work = WORK_CODE;
	story->spent.attempts++;
	story->spent.backoff = get_number(attempt, "waitSeconds", 0);
	story_learn(story, attempt);
	if (member_is(attempt, "failureClass", "provider_unavailable"))
		seating->downs++;
	else if (!is_provider_fault(attempt))
		seating->failures++;
	seating->timeouts += member_is(attempt, "failureClass", "timeout");
	if (get(attempt, "signature") && !is_provider_fault(attempt))
		json_array_append(seating->history, get(attempt, "signature"));
	if (get_flag(attempt, "fallsBack"))
		fall_back(story, attempt);
}

static void
on_release(struct story *story)
{
	spend_afresh(&story->spent);
	story->quarantine = story->reviewer = story->proof.clash = NULL;
	story->just_released = true;
	if (story->work == WORK_FIX)
		story->work = WORK_NONE;
}

/*
 * What another gate said proves nothing.  And a provider may have mended since the task was
 * blocked, so its chains start from the top.
 */
static void
on_session(struct story *story, const json_t *event)
{
	if (!same_member(story->session, event, "gate") ||
	    !same_member(story->session, event, "setup")) {
		story->proof.candidate = NULL;
		/* A receipt that is not yet charged still has to say how its rung went. */
		story->proof.gated = story->proof.gated && story->uncharged;
	}
	story->session = event;
	json_object_clear(story->faults);
	if (!story->intent && !story->uncharged)
		story->reviewer = NULL;
	if (!story->blocked)
		return;
	story->spent.backoff = story->spent.review_rounds = 0;
	story->reviewer = NULL;
	json_array_clear(story->spent.unhealthy);
	for (size_t i = 0; i < SEAT_COUNT; i++)
		story->spent.seats[i].hop = story->spent.seats[i].downs = 0;
}

static void
fold_for_run(struct story *story, const json_t *event)
{
	const char *provider = get_string(event, "provider");

	each_item (faulted, get(event, "faulted"))
		put(story->faults, json_string_value(faulted), get(event, "failureClass"));
	if (event_is(event, "run.started")) {
		on_session(story, event);
	} else if (event_is(event, "run.ended")) {
		story->interrupted = story->interrupted || story->intent;
	} else if (event_is(event, "park.woken")) {
		json_object_del(story->parks, provider);
	} else if (event_is(event, "park.parked")) {
		if (get_instant(event, "resetAt", 0) >=
		    get_instant(get(story->parks, provider), "resetAt", 0))
			put(story->parks, provider, event);
	} else if (event_is(event, "step.ended")) {
		story->cost += get_number(event, "costUsd", 0);
		if (get(event, "commit"))
			put_flag(story->landed, get_string_or(event, "taskId", ""), true);
	}
}

static void
fold(struct story *story, const json_t *event)
{
	fold_for_run(story, event);
	if (!same_member(event, story->task, "taskId") ||
	    event_is(event, "park.woken review.attempt"))
		return;
	tally_add(story->tally, event);
	ladder_add(story->rungs, event);
	story->uncharged = false;
	if (event_is(event, "step.started")) {
		on_intent(story, event);
	} else if (event_is(event, "step.ended")) {
		on_receipt(story, event);
	} else if (event_is(event, ATTEMPT_TYPES)) {
		on_attempt(story, event);
	} else if (event_is(event, "review.skipped")) {
		story->proof.review = "skipped";
	} else if (event_is(event, "task.quarantined")) {
		story_retell(story, get_string(event, "taskHash"));
		story->quarantine = event;
	} else if (event_is(event, "task.released")) {
		on_release(story);
	}
}

void
story_retell(struct story *story, const char *task_hash)
{
	if (task_hash && story->task_hash && !equal(task_hash, story->task_hash)) {
		story->proof = (struct proof){ 0 };
		story->spent.open_rung = NULL;
		story->work = story->work == WORK_RESOLVE ? WORK_RESOLVE : WORK_CODE;
	}
	story->task_hash = task_hash ? task_hash : story->task_hash;
}

void
story_init(struct story *story, const json_t *request)
{
	*story = (struct story){ .task = request,
		.added = json_array(),
		.faults = json_object(),
		.parks = json_object(),
		.landed = json_object(),
		.work = WORK_CODE,
		.authors = json_array(),
		.lesson = json_object(),
		.tally = json_object(),
		.rungs = json_array() };
	spend_afresh(&story->spent);
	each_item (event, get(request, "events"))
		fold(story, event);
}

void
story_release(struct story *story)
{
	json_t *owned[] = { story->added, story->faults, story->parks, story->landed,
		story->authors, story->lesson, story->tally, story->rungs };

	for (size_t i = 0; i < COUNT(owned); i++)
		json_decref(owned[i]);
	spending_release(&story->spent);
}

void
story_add_new(struct story *story, json_t *event)
{
	json_array_append_new(story->added, event);
	fold(story, event);
}

json_t *
story_event(const struct story *story, const char *type, const char *phase)
{
	json_t *event = json_pack("{ss}", "type", type);

	copy_members(event, story->task, "runId taskId");
	put_string(event, "phase", phase);
	if (story->base) {
		put_string(event, "baseHead", story->base);
		put_string(event, "taskHead", story->tree);
	}
	return event;
}
