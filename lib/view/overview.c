#include "view/overview.h"

#include <stdlib.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/task/step.h"

static const char *const activity_steps[DOING_OTHER] = {
	[DOING_CODE] = "code fix resolve",
	[DOING_REVIEW] = "review",
	[DOING_GATE] = "gate checkpoint repair",
	[DOING_PARK] = "park queue",
};

static void
keep(json_t **slot, json_t *event)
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
	overview->runs[overview->run_count] = (struct run_view){ xstrdup(id),
		.delivery = json_object(), .in_session = true, .task_numbers = json_object() };
	return &overview->runs[overview->run_count++];
}

static struct task_view *
find_task(struct run_view *run, const char *id)
{
	if (!get(run->task_numbers, id)) {
		put_number(run->task_numbers, id, (double)run->task_count);
		run->tasks = xreallocarray(run->tasks, run->task_count + 1, sizeof(*run->tasks));
		run->tasks[run->task_count++] = (struct task_view){ xstrdup(id),
			.facts = json_object(), .rungs = json_array() };
	}
	return &run->tasks[get_integer(run->task_numbers, id, 0)];
}

double
run_seconds(const struct run_view *run)
{
	return run->last - run->first - run->idle;
}

static void
close_stretch(const struct run_view *run, struct task_view *task)
{
	if (task->stretch_is_open)
		task->stretches[task->stretch_count - 1].to = run_seconds(run);
	task->stretch_is_open = false;
}

static void
open_stretch(const struct run_view *run, struct task_view *task, const char *step)
{
	enum activity activity = DOING_CODE;

	while (activity < DOING_OTHER && !among(step, activity_steps[activity]))
		activity++;
	close_stretch(run, task);
	task->stretches =
	    xreallocarray(task->stretches, task->stretch_count + 1, sizeof(*task->stretches));
	task->stretches[task->stretch_count++] =
	    (struct stretch){ activity, run_seconds(run), run_seconds(run) };
	task->stretch_is_open = true;
}

static void
on_intent(const struct run_view *run, struct task_view *task, json_t *event)
{
	const char *step = get_string_or(event, "step", get_string(event, "phase"));

	task->active = true;
	keep(&task->intent, event);
	keep(&task->halt, NULL);
	keep(&task->park, among(step, activity_steps[DOING_PARK]) ? event : NULL);
	open_stretch(run, task, step);
}

static void
on_receipt(const struct run_view *run, struct task_view *task, json_t *event)
{
	const char *step = get_string(event, "step");

	close_stretch(run, task);
	keep(&task->intent, NULL);
	if (step_is_call(step_of(event))) {
		task->bill.calls++;
		task->bill.unpriced += !get(event, "costUsd");
	}
	if (get(event, "commit"))
		keep(&task->commit, event);
	else if (equal(step, "block"))
		keep(&task->halt, event);
	else if (member_is(event, "outcome", "failed") && among(step, "gate checkpoint"))
		keep(&task->failure, event);
}

static void
on_halt(const struct run_view *run, struct task_view *task, json_t *event)
{
	close_stretch(run, task);
	task->active = false;
	keep(&task->intent, NULL);
	keep(&task->park, NULL);
	keep(&task->halt, event_is(event, "task.released") ? NULL : event);
	if (!task->halt) {
		task->attempts = task->parks = 0;
		task->begun = false;
	}
}

/* All that waited for the provider go on, though only one kept the watch. */
static void
on_woken(const struct run_view *run, const json_t *event)
{
	each_task (task, run)
		if (task->park && same_member(task->park, event, "provider")) {
			keep(&task->park, NULL);
			keep(&task->intent, NULL);
			close_stretch(run, task);
		}
}

static void
fold_task(const struct run_view *run, struct task_view *task, json_t *event)
{
	task->begun = true;
	task->bill.dollars += get_number(event, "costUsd", 0);
	copy_members(task->facts, event, "workspace workRef savedRef");
	if (event_is_attempt(event)) {
		task->attempts++;
		keep(&task->failure, event);
	}
	if (event_is(event, "step.started")) {
		on_intent(run, task, event);
	} else if (event_is(event, "step.ended")) {
		on_receipt(run, task, event);
	} else if (event_is(event, "task.quarantined stop.loss task.released")) {
		on_halt(run, task, event);
	} else if (event_is(event, "park.parked")) {
		task->parks++;
		keep(&task->park, event);
		open_stretch(run, task, "park");
	} else if (event_is(event, "park.woken")) {
		on_woken(run, event);
	} else if (event_is(event, "fix.rung") && !member_is(event, "outcome", "skipped")) {
		json_array_append(task->rungs, get(event, "rung"));
		keep(&task->rescue, member_is(event, "outcome", "passed") ? event : NULL);
	}
}

static void
end_session(struct run_view *run)
{
	for (size_t i = 0; i < run->task_count; i++)
		close_stretch(run, &run->tasks[i]);
	keep(&run->intent, NULL);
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
	keep(&run->ended, NULL);
	json_object_clear(run->delivery);
	for (size_t i = 0; i < run->task_count; i++) {
		struct task_view *task = &run->tasks[i];

		task->active = false;
		keep(&task->intent, NULL);
		if (event_is(task->halt, "step.ended"))
			keep(&task->halt, NULL);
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
fold_run(struct run_view *run, json_t *event)
{
	const char *step = get_string(event, "step");

	if (event_is(event, "run.started")) {
		keep(&run->started, event);
		list_tasks(run, get(event, "taskIds"));
	} else if (event_is(event, "run.ended")) {
		keep(&run->ended, event);
		end_session(run);
	} else if (event_is(event, "step.started step.ended")) {
		keep(&run->intent, event_is(event, "step.started") ? event : NULL);
		if (!run->intent && equal(step, "baseline"))
			keep(&run->baseline, event);
		else if (!run->intent && step)
			put(run->delivery, step, event);
		run->is_landed |= equal(step, "land") && member_is(event, "outcome", "passed");
	}
}

void
overview_add(struct overview *overview, json_t *event)
{
	bool opens_baseline =
	    event_is(event, "step.started") && member_is(event, "step", "baseline");
	struct run_view *run;
	double instant;

	if (event_is(event, "decision"))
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
	if (get_string(event, "taskId"))
		fold_task(run, find_task(run, get_string(event, "taskId")), event);
	else
		fold_run(run, event);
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
		task->facts, task->rungs, task->rescue };

	for (size_t i = 0; i < COUNT(kept); i++)
		json_decref(kept[i]);
	free(task->stretches);
	free(task->id);
}

void
overview_release(struct overview *overview)
{
	for (size_t i = 0; i < overview->run_count; i++) {
		struct run_view *run = &overview->runs[i];
		json_t *kept[] = { run->started, run->ended, run->intent, run->baseline,
			run->delivery, run->task_numbers };

		for (size_t j = 0; j < COUNT(kept); j++)
			json_decref(kept[j]);
		for (size_t j = 0; j < run->task_count; j++)
			task_release(&run->tasks[j]);
		free(run->tasks);
		free(run->id);
	}
	free(overview->runs);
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
	if (!task->begun)
		return TASK_PENDING;
	if (task->park &&
	    !(json_is_false(overview->running) &&
		get_instant(task->park, "resetAt", 0) <= overview->now))
		return TASK_PARKED;
	if (run_is_live(overview, run))
		return task->active && run->in_session ? TASK_RUNNING : TASK_PENDING;
	return run->ended || overview->running ? TASK_STOPPED : TASK_UNFINISHED;
}

double
task_seconds(const struct task_view *task, enum activity activity)
{
	double seconds = 0;

	for (size_t i = 0; i < task->stretch_count; i++)
		if (activity == ACTIVITY_COUNT || task->stretches[i].activity == activity)
			seconds += task->stretches[i].to - task->stretches[i].from;
	return seconds;
}
