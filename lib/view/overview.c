#include "view/overview.h"

#include <stdlib.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "view/fold.h"

void
keep_event(json_t **slot, json_t *event)
{
	json_incref(event);
	json_decref(*slot);
	*slot = event;
}

static struct run_view *
find_run(struct overview *overview, const char *id)
{
	for (size_t i = overview->run_count; i > 0; i--)
		if (equal(overview->runs[i - 1].id, id))
			return &overview->runs[i - 1];
	overview->runs =
	    xreallocarray(overview->runs, overview->run_count + 1, sizeof(*overview->runs));
	overview->runs[overview->run_count] =
	    (struct run_view){ xstrdup(id), .delivery = json_object(), .in_session = true,
		    .task_numbers = json_object(), .parks = json_object() };
	return &overview->runs[overview->run_count++];
}

struct task_view *
find_task(struct run_view *run, const char *id)
{
	if (!get(run->task_numbers, id)) {
		put_number(run->task_numbers, id, (double)run->task_count);
		run->tasks = xreallocarray(run->tasks, run->task_count + 1, sizeof(*run->tasks));
		run->tasks[run->task_count++] =
		    (struct task_view){ xstrdup(id), .facts = json_object(), .rungs = json_array(),
			    .kept_ignored = json_array() };
	}
	return &run->tasks[get_integer(run->task_numbers, id, 0)];
}

double
run_seconds(const struct run_view *run)
{
	return run->last - run->first - run->idle;
}

static void
end_session(struct run_view *run)
{
	for (size_t i = 0; i < run->task_count; i++)
		close_stretch(run, &run->tasks[i]);
	reset_schedule(run, NULL);
	keep_event(&run->intent, NULL);
	run->in_session = run->awaits_start = false;
}

/* The last one may have been killed, and then it ended with its last event. */
static void
begin_session(struct run_view *run, double instant)
{
	end_session(run);
	run->idle += instant - run->last;
	run->last = instant;
	run->in_session = true;
	keep_event(&run->ended, NULL);
	json_object_clear(run->delivery);
	for (size_t i = 0; i < run->task_count; i++) {
		struct task_view *task = &run->tasks[i];

		task->active = false;
		keep_event(&task->intent, NULL);
		if (event_is(task->halt, "step.ended"))
			keep_event(&task->halt, NULL);
	}
}

/* A very long list ends in "(and N more)", and then shows nothing to be missing. */
static void
list_tasks(struct run_view *run, const json_t *ids)
{
	bool is_whole = json_array_size(ids) &&
	    *json_string_value(json_array_get(ids, json_array_size(ids) - 1)) != '(';

	each_task (task, run)
		task->dropped = is_whole;
	each_item (id, ids)
		if (*json_string_value(id) != '(')
			find_task(run, json_string_value(id))->dropped = false;
}

static void
fold_run(const struct overview *overview, struct run_view *run, json_t *event)
{
	const char *step = get_string(event, "step");

	if (event_is(event, "run.started")) {
		keep_event(&run->started, event);
		list_tasks(run, get(event, "taskIds"));
		reset_schedule(run, overview->has_schedule ? "slot" : NULL);
	} else if (event_is(event, "run.ended")) {
		keep_event(&run->ended, event);
		end_session(run);
	} else if (event_is(event, "step.started step.ended") && !equal(step, "rebaseline")) {
		keep_event(&run->intent, event_is(event, "step.started") ? event : NULL);
		if (!run->intent && equal(step, "baseline"))
			keep_event(&run->baseline, event);
		else if (!run->intent && step)
			put(run->delivery, step, event);
		run->is_landed |= equal(step, "land") && member_is(event, "outcome", "passed");
	}
}

static bool
is_schedule(const json_t *event)
{
	return event_is(event, "decision") && member_is(event, "verb", "schedule");
}

static bool
tells_changes(const json_t *decision)
{
	const json_t *answer = get(decision, "answer");
	const json_t *last = json_array_get(answer, json_array_size(answer) - 1);

	return get(last, "waiting") || get(last, "joined") || get(last, "left");
}

void
overview_add(struct overview *overview, json_t *event)
{
	bool opens_baseline =
	    event_is(event, "step.started") && member_is(event, "step", "baseline");
	struct run_view *run;
	double instant;

	json_decref(overview->remarks);
	overview->remarks = json_array();
	overview->has_schedule |= is_schedule(event);
	if (is_schedule(event) && get(get(event, "answer"), "sha256"))
		for (size_t i = 0; i < overview->run_count; i++)
			forget_waits(&overview->runs[i]);
	/* Other decisions do not move the clock: the one that opens a session comes before it. */
	if (event_is(event, "decision") && !(is_schedule(event) && tells_changes(event)))
		return;
	run = find_run(overview, get_string_or(event, "runId", ""));
	if (run->first <= 0)
		run->first = run->last = get_instant(event, "ts", 0);
	instant = get_instant(event, "ts", 0);
	instant = instant > run->last ? instant : run->last;
	if (opens_baseline || (event_is(event, "run.started") && !run->awaits_start))
		begin_session(run, instant);
	if (opens_baseline || event_is(event, "run.started"))
		run->awaits_start = opens_baseline;
	/* A person releases a task between sessions, even after one that was killed. */
	if (run->in_session && !event_is(event, "task.released"))
		run->last = instant;
	if (get(event, "commit"))
		run->is_landed = false;
	if (is_schedule(event))
		fold_schedule(overview, run, event);
	else if (get_string(event, "taskId"))
		fold_task(overview, run, find_task(run, get_string(event, "taskId")), event);
	else
		fold_run(overview, run, event);
}

void
overview_finish(struct overview *overview)
{
	for (size_t i = 0; i < overview->run_count; i++) {
		struct run_view *run = &overview->runs[i];

		if (json_is_true(overview->running) && run->in_session && run->first > 0 &&
		    overview->now > run->last)
			run->last = overview->now;
		for (size_t j = 0; j < run->task_count; j++)
			close_stretch(run, &run->tasks[j]);
	}
}

static void
task_release(struct task_view *task)
{
	json_t *kept[] = { task->intent, task->park, task->halt, task->failure, task->commit,
		task->facts, task->rungs, task->rescue, task->ignored, task->kept_ignored };

	for (size_t i = 0; i < COUNT(kept); i++)
		json_decref(kept[i]);
	free(task->stretches);
	free(task->wait);
	free(task->id);
}

void
overview_release(struct overview *overview)
{
	for (size_t i = 0; i < overview->run_count; i++) {
		struct run_view *run = &overview->runs[i];
		json_t *kept[] = { run->started, run->ended, run->intent, run->baseline,
			run->delivery, run->task_numbers, run->parks };

		for (size_t j = 0; j < COUNT(kept); j++)
			json_decref(kept[j]);
		for (size_t j = 0; j < run->task_count; j++)
			task_release(&run->tasks[j]);
		free(run->tasks);
		free(run->queue);
		free(run->id);
	}
	free(overview->runs);
	json_decref(overview->remarks);
}

bool
run_is_live(const struct overview *overview, const struct run_view *run)
{
	if (overview->running)
		return json_is_true(overview->running);
	return !run->ended && (run->started || run->intent);
}

struct bill
run_bill(const struct run_view *run)
{
	struct bill sum = { 0 };

	for (size_t i = 0; i < run->task_count; i++) {
		sum.dollars += run->tasks[i].bill.dollars;
		sum.calls += run->tasks[i].bill.calls;
		sum.unpriced += run->tasks[i].bill.unpriced;
	}
	return sum;
}

enum standing
task_standing(
    const struct overview *overview, const struct run_view *run, const struct task_view *task)
{
	if (task->commit)
		return TASK_GREEN;
	if (task->dropped)
		return TASK_DROPPED;
	if (event_is(task->halt, "task.quarantined"))
		return TASK_QUARANTINED;
	if (task->halt)
		return event_is(task->halt, "stop.loss") ? TASK_STOPPED : TASK_BLOCKED;
	if (task->park &&
	    !(json_is_false(overview->running) &&
		get_instant(task->park, "resetAt", 0) <= overview->now))
		return TASK_PARKED;
	if (!task->begun)
		return TASK_PENDING;
	if (run_is_live(overview, run))
		return task->active && run->in_session ? TASK_RUNNING : TASK_PENDING;
	return run->ended || overview->running ? TASK_STOPPED : TASK_UNFINISHED;
}

double
task_seconds(const struct task_view *task, enum activity activity)
{
	double seconds = 0;

	for (size_t i = 0; i < task->stretch_count; i++)
		if (activity == ACTIVITY_COUNT ? task->stretches[i].activity <= DOING_OTHER
					       : task->stretches[i].activity == activity)
			seconds += task->stretches[i].to - task->stretches[i].from;
	return seconds;
}
