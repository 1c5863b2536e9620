#include "policy/run/queue.h"

#include <stdlib.h>

#include "base/text.h"
#include "policy/run/proofs.h"

static const struct transition to_stack = { NULL, STEP_STACK, "gate", "queued" };
static const struct transition to_prove = { NULL, STEP_GATE, "gate", "reviewed" };
static const struct transition to_checkpoint = { NULL, STEP_CHECKPOINT, "checkpoint",
	"gate_green" };
static const struct transition to_commit = { NULL, STEP_COMMIT, "checkpoint", "proven" };

/* A task's position in the queue. */
struct position {
	const struct run_task *ahead; /* NULL at the front */
	const char *head;
	const char *onto; /* the tree to stack the task on, or NULL while that is not known */
};

static int
by_readiness(const void *a, const void *b)
{
	const struct run_task *first = *(struct run_task *const *)a;
	const struct run_task *second = *(struct run_task *const *)b;
	long long difference = first->joined_at - second->joined_at;

	if (!difference)
		difference = first->outlook.ready_seq - second->outlook.ready_seq;
	if (!difference)
		difference = first - second;
	return (difference > 0) - (difference < 0);
}

static const json_t *
if_made_on(const json_t *receipt, const char *onto)
{
	return member_is(receipt, "ontoTree", onto) ? receipt : NULL;
}

/*
 * Returns the gate's receipt for exactly this tree, if it was judged against the parent's
 * current proof, and NULL otherwise.
 */
static const json_t *
verdict_on(
    const struct round *round, const struct run_task *task, const char *onto, const char *tree)
{
	const json_t *trial = if_made_on(task->outlook.shown.trial, onto);

	return member_is(trial, "movedTree", tree) && !get_flag(trial, "again") &&
		member_is(trial, "parentProof", proofs_find(round, onto))
	    ? trial
	    : NULL;
}

/* A resolver gets one try, so a red that it leaves does not start the fix ladder. */
static bool
is_on_own_base(const struct run_task *task, struct position at)
{
	return !at.ahead && equal(at.onto, task->outlook.base_tree) && !task->outlook.was_resolved;
}

static void
stack(struct round *round, struct run_task *task, struct position at)
{
	json_auto_t *place = json_pack("{ss ss}", "ontoHead", at.head, "ontoTree", at.onto);

	if (round_take_slot(round, task, STEP_STACK))
		round_start_step(round, task, &to_stack, place);
}

static void
prove(struct round *round, struct run_task *task, struct position at, const char *tree)
{
	bool speculative = !is_on_own_base(task, at) || !proofs_find(round, at.onto);

	proofs_start_gate(
	    round, task, &to_prove, (struct placing){ at.head, at.onto, tree, speculative });
}

/* Journals a step that needs no work and so no intent.  Returns its receipt, to be filled in. */
static json_t *
journal_receipt(struct round *round, struct run_task *task, const struct transition *row)
{
	json_auto_t *request = round_request(round, task, row, NULL);
	json_t *receipt = get(request, "receipt");
	json_auto_t *events = json_pack("[O]", receipt);

	json_object_del(receipt, "serial");
	round_journal(round, events);
	return receipt;
}

/*
 * Takes the task out of the queue with a failed checkpoint.  The lifecycle table then proves
 * it on its own base, or hands it to the resolver.
 */
static void
leave_queue(struct round *round, struct run_task *task, struct position at, const json_t *failure)
{
	json_t *receipt = journal_receipt(round, task, &to_checkpoint);

	put_string(receipt, "ontoHead", at.head);
	copy_members(receipt, failure,
	    "outcome movedTree failureClass failureFingerprint failedCheck failingIds logFile reason");
}

/* The gate has confirmed that the task was already done, so it lands without a commit. */
static void
land_without_commit(struct round *round, struct run_task *task, const json_t *verdict)
{
	json_t *receipt = journal_receipt(round, task, &to_commit);

	put_string(receipt, "outcome", "passed");
	put_string(receipt, "reason", "already_done");
	copy_members(receipt, verdict, "notProven");
}

static void
land(struct round *round, struct run_task *task, struct position at, const json_t *verdict)
{
	const json_t *candidate = task->outlook.shown.candidate;
	json_auto_t *place = json_pack("{ss}", "ontoHead", at.head);
	bool is_made = member_is(candidate, "ontoHead", at.head) &&
	    same_member(candidate, verdict, "movedTree");
	json_t *act;

	copy_members(place, verdict, "movedTree notProven");
	act = round_start_step(round, task, is_made ? &to_commit : &to_checkpoint, place);
	put_string(act, "act", "land");
	put(act, "lastCommit", round->run->last_commit);
}

static void
start_next_step(struct round *round, struct run_task *task, struct position at, const char *tree,
    const json_t *verdict)
{
	if (task->was_idle) {
		round_look(round, task);
	} else if (task->has_workspace) {
		task->has_workspace = false;
		round_start_task_chore(round, task, "vacate");
	} else if (at.ahead && (!at.onto || verdict)) {
		task->wait = (struct wait){ "queue", at.ahead->id };
	} else if (!verdict && !tree) {
		stack(round, task, at);
	} else if (member_is(verdict, "outcome", "passed") && task->outlook.is_said_done) {
		land_without_commit(round, task, verdict);
	} else if (member_is(verdict, "outcome", "passed")) {
		land(round, task, at, verdict);
	} else if (!verdict || (tree && is_on_own_base(task, at))) {
		prove(round, task, at, tree);
	} else {
		leave_queue(round, task, at, verdict);
	}
}

/* Advances one task, and returns the tree to stack the next task on, or NULL if it is unknown. */
static const char *
advance(struct round *round, struct run_task *task, struct position at)
{
	const json_t *stacked = if_made_on(task->outlook.shown.stacked, at.onto), *verdict = NULL;
	const char *tree = NULL;

	if (equal(at.onto, task->outlook.base_tree))
		tree = task->outlook.tree;
	else if (member_is(stacked, "outcome", "passed"))
		tree = get_string(stacked, "movedTree");
	verdict = tree ? verdict_on(round, task, at.onto, tree) : stacked;
	if (!task->running)
		start_next_step(round, task, at, tree, verdict);
	else if (task->last_step == STEP_GATE && !if_made_on(task->intent, at.onto))
		round_cancel(round, task->id);
	/* A red tree is proved again alone, so the proofs behind it are cancelled until then. */
	if (tree && get_flag(get(task->outlook.proofs, tree), "again"))
		return NULL;
	return member_is(verdict, "outcome", "failed") ? at.onto : tree;
}

/*
 * Commits that a rewind took off land again one at a time, in their original order, and
 * before any new work, which may depend on them.  Returns the task whose turn it is, or NULL.
 */
static const struct run_task *
next_to_land_again(const struct run *run)
{
	const struct run_task *next = NULL;

	each_run_task (task, run)
		if (task->in_queue && task->outlook.shown.landing &&
		    (!next || task->landed_at < next->landed_at))
			next = task;
	return next;
}

void
queue_advance(struct round *round)
{
	const struct run *run = round->run;
	auto_free struct run_task **queue = xcalloc(run->task_count + 1, sizeof(struct run_task *));
	struct position at = { NULL, get_string(run->head, "branchHead"),
		get_string(run->head, "branchTree") };
	const struct run_task *going_back = next_to_land_again(run);
	size_t length = 0;

	each_run_task (task, run) {
		if (!task->in_queue)
			continue;
		if (!task->joined_at && going_back && task != going_back)
			task->wait = (struct wait){ "queue", going_back->id };
		else if (!task->joined_at)
			task->joined_at = get_integer(round->request, "upTo", 0);
		if (task->joined_at)
			queue[length++] = task;
	}
	if (!length)
		return;
	qsort(queue, length, sizeof(struct run_task *), by_readiness);
	proofs_start_baseline(round, at.head, at.onto);
	for (size_t i = 0; i < length; i++) {
		at.onto = advance(round, queue[i], at);
		at.ahead = queue[i];
	}
}
