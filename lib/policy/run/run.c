#include "policy/run/run.h"

#include <stdlib.h>

#include "base/containers.h"
#include "policy/journal/event.h"
#include "policy/manifest/scope.h"
#include "policy/run/workers.h"

struct run_task *
run_find(const struct run *run, const char *id)
{
	const json_t *number = id ? get(run->task_numbers, id) : NULL;

	return number ? &run->tasks[json_integer_value(number)] : NULL;
}

/* Only earlier tasks have been registered so far, and a task may wait only for those. */
static struct run_task **
find_earlier(const struct run *run, const json_t *ids, struct status *status)
{
	struct run_task **found = xcalloc(json_array_size(ids) + 1, sizeof(struct run_task *));

	each_item (id, ids)
		if (!(found[id_index] = run_find(run, json_string_value(id)))) {
			free(found);
			return bad_input(status,
			    "tasks: %.80s has to come before those that wait for it: give the lines "
			    "of tc-manifest tasks",
			    json_string_value(id));
		}
	return found;
}

/* Restarts each task's search for overlaps, which covers the tasks of all earlier waves. */
static void
reset_overlaps(struct run *run)
{
	struct run_task *wave_start = run->tasks;

	each_run_task (task, run) {
		if (!same_member(task->entry, wave_start->entry, "wave"))
			wave_start = task;
		task->may_overlap = wave_start;
	}
}

bool
run_init(struct run *run, const json_t *tasks, struct status *status)
{
	*run = (struct run){ xcalloc(json_array_size(tasks) + 1, sizeof(*run->tasks)),
		.task_numbers = json_object(), .own_heads = json_object(),
		.baselines = json_object(), .probing = json_object(), .woken = json_object(),
		.workers = json_object(), .placed = json_object(), .conversations = json_object() };
	run_facts_init(&run->facts);
	each_item (entry, tasks) {
		struct run_task *task = &run->tasks[run->task_count++];

		*task = (struct run_task){ .entry = json_copy(entry), .events = json_array() };
		task->id = get_string(task->entry, "taskId");
		task->ordering_scopes = scopes_that_order(entry);
		task->wait.what = "slot";
		task->told_wait = xstrdup("slot");
		task->skipped = get_flag(entry, "removed");
		run->id = get_string(task->entry, "runId");
		if (run_find(run, task->id))
			return bad_input(status, "tasks: %.80s is there twice", task->id);
		if (!(task->blocked_by = find_earlier(run, get(entry, "blockedBy"), status)) ||
		    !(task->after = find_earlier(run, get(entry, "after"), status)))
			return false;
		put_number(run->task_numbers, task->id, (double)entry_index);
	}
	reset_overlaps(run);
	return true;
}

void
run_release(struct run *run)
{
	json_t *owned[] = { run->task_numbers, run->head, run->own_heads, run->baselines,
		run->last_proof, run->last_commit, run->opening, run->probing, run->woken,
		run->workers, run->placed, run->conversations };

	each_run_task (task, run) {
		json_decref(task->entry);
		json_decref(task->ordering_scopes);
		json_decref(task->events);
		json_decref(task->intent);
		json_decref(task->outlook.proofs);
		free(task->blocked_by);
		free(task->after);
		free(task->told_wait);
	}
	for (size_t i = 0; i < COUNT(owned); i++)
		json_decref(owned[i]);
	free(run->tasks);
	run_facts_release(&run->facts);
	*run = (struct run){ 0 };
}

static char *
baseline_key(const char *proof_hash, const char *tree)
{
	return xformat("%s %s", proof_hash ? proof_hash : "", tree ? tree : "");
}

const char *
run_baseline(const struct run *run, const char *proof_hash, const char *tree)
{
	auto_free char *key = baseline_key(proof_hash, tree);

	return get_string(run->baselines, key);
}

/*
 * A change that is on the branch already leaves the tree as it was.  Its proof must not
 * replace the baseline that it is compared with.
 */
static void
note_proof(struct run *run, const json_t *receipt)
{
	auto_free char *key =
	    baseline_key(get_string(receipt, "proofHash"), get_string(receipt, "movedTree"));

	if (member_is(receipt, "ontoTree", get_string(receipt, "movedTree")))
		return;
	put(run->baselines, key, get(receipt, "proofId"));
	replace_reference(&run->last_proof, get(receipt, "proofId"));
}

/* `prepare` only reads the branch, so a head that it reports may be older than the known head. */
static void
note_head(struct run *run, json_t *event)
{
	const char *head = get_string(event, "branchHead");

	if (get(event, "commit") || event_is(event, "run.started"))
		replace_reference(
		    &run->last_commit, get(event, get(event, "commit") ? "commit" : "branchHead"));
	if (get(event, "candidate"))
		put_flag(run->own_heads, get_string(event, "candidate"), true);
	if (!head || (step_of(event) == STEP_PREPARE && get(run->own_heads, head)))
		return;
	put_flag(run->own_heads, head, true);
	replace_reference(&run->head, event);
}

static void
add_to_sessions(struct run *run, json_t *event)
{
	each_run_task (task, run) {
		if (json_array_size(task->events) && !task->landed)
			json_array_append(task->events, event);
		task->outlook.next = NULL;
		task->last_step = STEP_UNKNOWN;
		task->stopped = false;
		task->was_idle = task->has_workspace = task->begun && !task->landed;
	}
	reset_overlaps(run);
}

/* After a release all stopped tasks are reconsidered, as the released one may have blocked them. */
static void
reconsider_stopped_tasks(struct run *run)
{
	each_run_task (task, run)
		if (task->stopped && !task->landed) {
			task->stopped = false;
			task->was_idle = task->begun;
		}
	reset_overlaps(run);
}

/*
 * A landed task's result needs only its rungs and its commit.  Its last intent is kept too,
 * so that steps after a rewind continue the numbering.
 */
static void
drop_events(struct run_task *task)
{
	json_auto_t *kept = json_array();

	each_item (event, task->events)
		if (event_is(event, "fix.rung task.released") || event_lands(event) ||
		    event == task->intent)
			json_array_append(kept, event);
	replace_reference(&task->events, kept);
}

static void
add_to_task(struct run *run, struct run_task *task, json_t *event)
{
	if (!json_array_size(task->events) && run->facts.session)
		json_array_append(task->events, run->facts.session);
	json_array_append(task->events, event);
	task->outlook.next = NULL;
	task->begun = task->begun || get(event, "baseHead");
	if (event_is(event, "step.started")) {
		task->last_step = step_of(event);
		replace_reference(&task->intent, event);
	} else if (event_is(event, "task.released")) {
		task->skipped = get_flag(task->entry, "removed");
		task->set_aside = false;
		/* A person may have fixed the workspace even before the result was reported. */
		task->was_idle = task->begun && !task->landed;
		reconsider_stopped_tasks(run);
	} else if (event_is(event, "task.quarantined")) {
		task->set_aside = true;
	} else if (event_is(event, "task.skipped") && !task->landed) {
		task->skipped = task->set_aside = true;
		task->stopped = false;
	} else if (event_lands(event)) {
		task->landed = true;
		task->skipped = false;
		task->landed_at = get_integer(event, "seq", 0);
		task->was_idle = task->in_queue = false;
		task->joined_at = 0;
		drop_events(task);
	}
}

static void
add_to_rewound(struct run *run, json_t *event)
{
	each_run_task (task, run) {
		bool is_unlanded = task->landed && get(get(event, "unlanded"), task->id);

		if (!is_unlanded && !member_is(event, "rejected", task->id))
			continue;
		json_array_append(task->events, event);
		task->landed = task->landed && !is_unlanded;
		task->stopped = false;
		task->outlook.next = NULL;
		if (member_is(event, "rejected", task->id) && get(event, "hint"))
			task->skipped = task->set_aside = false;
	}
	reset_overlaps(run);
}

void
run_add(struct run *run, json_t *event)
{
	struct run_task *task = run_find(run, get_string(event, "taskId"));

	if (!member_is(event, "runId", run->id) || event_is(event, "decision park.heartbeat"))
		return;
	run_facts_add(&run->facts, event);
	if (get_integer(event, "seq", 0) > run->opened_at)
		workers_add(run, event);
	if (event_is(event, "run.started step.ended"))
		note_head(run, event);
	if (event_is(event, "step.ended") && get(event, "proofId"))
		note_proof(run, event);
	run->has_tried_baseline |= member_is(event, "step", "baseline");
	if (event_is(event, "run.rewound"))
		add_to_rewound(run, event);
	if (event_is(event, "run.started run.ended"))
		add_to_sessions(run, event);
	else if (task)
		add_to_task(run, task, event);
}
