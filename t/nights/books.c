/* The scheduler's promises, held against the journal, its acts and the truth about each tree. */
#include <err.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "night.h"
#include "policy/journal/event.h"

void
require(const struct night *night, bool holds, const char *promise)
{
	if (holds)
		return;
	each_item (event, night->journal) {
		json_dumpf(event, stdout, JSON_COMPACT);
		putchar('\n');
	}
	errx(1, "seed %llu: broken: %s", night->seed, promise);
}

void
count(struct night *night, const char *what)
{
	put_number(night->seen, what, get_number(night->seen, what, 0) + 1);
}

static void
name_diff(const struct task *task, char name[32])
{
	snprintf(name, 32, "c%d %s", task->base, task->tree.name);
}

static struct tree
base_tree(const struct night *night, const struct task *task)
{
	return night->commits[task->base].tree;
}

static void
forget_reds(struct task *task)
{
	json_auto_t *known = json_copy(task->proofs);

	each_member (tree, is_green, known)
		if (!json_is_true(is_green))
			json_object_del(task->proofs, tree);
}

static bool
is_proof_of(const struct night *night, const char *id, const char *tree)
{
	auto_free char *key = xformat("%s %s", night->gate, tree);

	return id && member_is(night->proved, id, key);
}

static void
note_gate(struct night *night, struct task *task, const json_t *receipt)
{
	const char *tree = get_string(receipt, "movedTree"),
		   *onto = get_string(receipt, "ontoTree");
	auto_free char *key = xformat("%s %s", night->gate, tree);
	auto_free char *green = xformat("%s %s %s %s", night->gate, task->id, onto, tree);
	bool passed = member_is(receipt, "outcome", "passed");

	put_flag(task->proofs, key, passed);
	if (get_flag(receipt, "again"))
		json_object_del(task->proofs, key);
	if (passed && is_proof_of(night, get_string(receipt, "proofId"), tree) &&
	    is_proof_of(night, get_string(receipt, "parentProof"), onto))
		put_flag(night->greens, green, true);
	if (get(receipt, "outcome") && equal(tree, task->tree.name))
		task->is_red = is_worse(night, task->tree, base_tree(night, task));
}

static void
note_receipt(struct night *night, struct task *task, const json_t *receipt)
{
	const char *step = get_string(receipt, "step");
	bool passed = member_is(receipt, "outcome", "passed");

	if (get(receipt, "baseHead")) {
		task->begun = true;
		task->base = commit_named(get_string(receipt, "baseHead"));
		task->tree = tree_named(get_string(receipt, "taskHead"));
	}
	if (equal(step, "gate"))
		note_gate(night, task, receipt);
	if (among(step, "repair fix"))
		forget_reds(task);
	if (equal(step, "edit"))
		task->edited = (struct tree){ 0 };
	if (equal(step, "scope") && passed)
		name_diff(task, task->scoped);
	if (passed &&
	    (equal(step, "review") ||
		(equal(step, "scope") && !get_flag(receipt, "reviewRequired"))))
		name_diff(task, task->reviewed);
	/* A resolver that crashes has had its try. */
	if ((among(step, "code fix resolve") && passed) ||
	    (equal(step, "resolve") && member_is(receipt, "failureClass", "crash")))
		task->was_resolved = equal(step, "resolve");
	task->mishaps += !passed &&
	    (among(step, "code scope review fix resolve") || (equal(step, "gate") && task->is_red));
	task->was_tried |= among(step, "stack gate");
	task->landed |= event_lands(receipt);
	if (event_lands(receipt))
		task->was_already_done = !get(receipt, "commit");
	if (member_is(receipt, "reason", "already_done"))
		require(night,
		    equal(task->tree.name, base_tree(night, task).name) &&
			equal(task->reviewed, task->scoped),
		    "a task is already done only with no change, and a review");
	if (equal(step, "excuse"))
		count(night, step);
}

/* Its diff is now that of its commit, and that has been scoped and reviewed. */
static void
note_unlanded(struct task *task, const json_t *heads, bool is_rejected)
{
	task->base = commit_named(get_string(heads, "baseHead"));
	task->tree = tree_named(get_string(heads, "taskHead"));
	name_diff(task, task->scoped);
	name_diff(task, task->reviewed);
	json_object_clear(task->proofs);
	task->landed = task->was_resolved = task->skipped = false;
	task->was_unlanded = true;
	task->rejected = is_rejected;
}

void
books_note_event(struct night *night, const json_t *event)
{
	struct task *task = task_named(night, get_string(event, "taskId"));

	if (event_is(event, "step.ended") && get(event, "proofId") && !get_flag(event, "known")) {
		auto_free char *key = xformat("%s %s", night->gate, get_string(event, "movedTree"));

		require(night, !get(night->proved, get_string(event, "proofId")),
		    "each proof has an id of its own");
		put_string(night->proved, get_string(event, "proofId"), key);
		put_flag(night->baselines, key, true);
	}
	each_member (id, heads, get(event, "unlanded"))
		note_unlanded(task_named(night, id), heads, member_is(event, "rejected", id));
	if (event_is(event, "task.skipped task.released")) {
		task->skipped = event_is(event, "task.skipped");
		task->rejected = task->rejected && task->skipped;
	}
	if (event_is(event, "run.started")) {
		each_task (each, night)
			forget_reds(each);
	} else if (event_is(event, "park.parked park.woken")) {
		put_flag(
		    night->parked, get_string(event, "provider"), event_is(event, "park.parked"));
	} else if (task && event_is(event, "step.ended")) {
		note_receipt(night, task, event);
	} else if (task && event_is(event, "task.quarantined task.released")) {
		task->quarantined = event_is(event, "task.quarantined");
		forget_reds(task);
	} else if (task && event_is_attempt(event)) {
		require(night, ++task->attempts <= task->mishaps,
		    "an attempt is counted only for a task's own mishap");
	}
}

/* A release gives every task that has stopped another chance. */
void
books_note_reading(struct night *night, const json_t *event)
{
	struct task *named = task_named(night, get_string(event, "taskId"));

	if (event_is(event, "task.skipped") && !named->landed)
		named->stopped = false;
	if (event_is(event, "task.released"))
		each_task (task, night)
			task->stopped = task->stopped && task->landed;
}

void
books_check_landing(struct night *night, const struct task *task, const struct commit *commit)
{
	struct tree parent = night->commits[night->head].tree, wanted = parent;
	auto_free char *green =
	    xformat("%s %s %s %s", night->gate, task->id, parent.name, commit->tree.name);
	char diff[32];

	name_diff(task, diff);
	require(night, parent.name[task->number] == '0', "a task lands once");
	require(night, !task->rejected, "a rejected task does not land unless it is released");
	require(night,
	    commit->parent == night->head && merge(night, task, &wanted) &&
		equal(wanted.name, commit->tree.name),
	    "a commit is its task's change on the branch's head");
	require(night, get(night->greens, green) && !is_worse(night, commit->tree, parent),
	    "a commit has a green proof of its own tree, judged against its parent's");
	require(night, equal(task->scoped, diff), "what lands was in scope");
	require(night, equal(task->reviewed, diff), "what lands was reviewed");
}

static bool
is_first_in_queue(const struct night *night, const struct task *task)
{
	for (int i = 0; i < night->task_count; i++)
		if (night->tasks[i].joined && night->tasks[i].joined < task->joined)
			return false;
	return true;
}

unsigned
to_come(struct night *night, unsigned set)
{
	each_task (task, night)
		if (task->landed || task->stopped)
			set &= ~(1U << task->number);
	return set;
}

static void
check_admission(struct night *night, const struct task *task)
{
	require(night, !to_come(night, task->after | task->overlaps),
	    "a task starts after those that it follows or overlaps");
	each_task (other, night)
		require(night, other->landed || !(task->blocked_by >> other->number & 1),
		    "a task starts after its dependencies have landed");
}

static void
check_clash(struct night *night, const struct task *task, const json_t *act)
{
	const struct commit *onto = &night->commits[commit_named(get_string(act, "ontoHead"))];
	struct tree moved = onto->tree;
	bool conflicts = !merge(night, task, &moved);

	require(night,
	    onto->is_on_branch && member_is(act, "movedTree", moved.name) &&
		(conflicts || is_worse(night, moved, onto->tree)),
	    "a task clashes only with what has landed");
	if (member_is(act, "step", "move"))
		require(night,
		    conflicts || task->was_resolved ||
			!is_worse(night, task->tree, base_tree(night, task)),
		    "a task that is red on its own base goes to the ladder");
}

static void
check_proof(struct night *night, struct task *task, const json_t *act)
{
	auto_free char *key = xformat("%s %s", night->gate, get_string(act, "movedTree"));

	if (task && !get_flag(act, "speculative"))
		require(
		    night, is_first_in_queue(night, task), "only the first in the queue is blamed");
	if (get_flag(act, "known"))
		return;
	require(night, !get(task ? task->proofs : night->baselines, key),
	    "a known proof is not made again");
	if (task)
		task->proof_count++;
}

static void
check_start(struct night *night, struct task *task, const json_t *act)
{
	const char *step = get_string(act, "step");

	count(night, step);
	each_job(job, night)
	    require(night, !same_member(job->act, act, "name"), "one step of a name at a time");
	if (among(step, "gate baseline rebaseline"))
		check_proof(night, task, act);
	if (!task)
		return;
	require(night, !task->edited.name[0] || equal(step, "look"), "a person's fix is taken up");
	require(
	    night, !task->skipped || among(step, "collect look"), "a skipped task takes no step");
	if (equal(step, "prepare"))
		check_admission(night, task);
	else if (among(step, "repair fix"))
		require(night, task->is_red, "a task is sent up the ladder only for its own red");
	else if (equal(step, "move"))
		check_clash(night, task, act);
	else if (among(step, "checkpoint commit"))
		require(night, is_first_in_queue(night, task), "only the first in the queue lands");
}

static void
check_drop_outs(struct night *night, const json_t *events)
{
	each_item (event, events) {
		const struct task *task = task_named(night, get_string(event, "taskId"));

		if (!member_is(event, "step", "checkpoint"))
			continue;
		require(
		    night, is_first_in_queue(night, task), "only the first in the queue is blamed");
		check_clash(night, task, event);
	}
}

void
books_check_acts(struct night *night, const json_t *acts)
{
	const json_t *last = json_array_get(acts, json_array_size(acts) - 1);

	each_item (id, get(last, "joined"))
		task_named(night, json_string_value(id))->joined = night->decisions;
	each_item (id, get(last, "left"))
		task_named(night, json_string_value(id))->joined = 0;
	for (void *at = json_object_iter(get(last, "waiting")); at;
	     at = json_object_iter_next(get(last, "waiting"), at)) {
		struct task *task = task_named(night, json_object_iter_key(at));
		const char *wait = json_string_value(json_object_iter_value(at));

		snprintf(task->wait, sizeof(task->wait), "%s", wait ? wait : "");
	}
	each_item (act, acts) {
		struct task *task = task_named(night, get_string(act, "name"));

		if (among(get_string(act, "act"), "start land")) {
			check_start(night, task, act);
		} else if (member_is(act, "act", "journal")) {
			check_drop_outs(night, get(act, "events"));
		} else if (member_is(act, "act", "report")) {
			const char *status = get_string(get(act, "result"), "status");

			require(night, equal(status, "green") == task->landed,
			    "a task is green if and only if it has landed");
			task->stopped = true;
			count(night, status);
		}
	}
}

void
books_check_end(struct night *night, long long exit_code)
{
	bool all_landed = true;

	require(night, !night->job_count, "nothing runs at the end");
	each_task (task, night) {
		require(night, task->stopped, "every task has a result");
		require(night,
		    (task->landed && !task->was_already_done) ==
			(night->commits[night->head].tree.name[task->number] != '0'),
		    "the journal and the branch agree on what has landed");
		require(night, night->ill_luck || (task->landed && task->proof_count == 1),
		    "with no mishap each task is proved once, and lands");
		all_landed &= task->landed || task->skipped;
	}
	require(night, exit_code == !all_landed, "the exit code says whether all have landed");
}
