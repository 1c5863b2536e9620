#include "view/overview.h"

#include <stdlib.h>
#include <string.h>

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

void
charge(struct bill *bill, const json_t *event, bool is_call)
{
	bill->dollars += get_number(event, "costUsd", 0);
	bill->calls += is_call;
	bill->unpriced += is_call && !get(event, "costUsd");
	bill->tokens += is_call ? get_number(event, "tokens", 0) : 0;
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
		    .task_numbers = json_object(), .parks = json_object(), .flaky = json_object(),
		    .outages = json_object(), .lost = json_array() };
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

/* Before run.started, a session may record an opening probe and then a baseline. */
static bool
is_preamble(const json_t *event)
{
	return event_is(event, "step.started") &&
	    (member_is(event, "step", "baseline") ||
		(member_is(event, "step", "probe") && member_is(event, "reason", "opening")));
}

/* A second baseline before any run.started means that a session was killed during the first. */
static bool
opens_session(const struct run_view *run, const json_t *event)
{
	if (!run->awaits_start)
		return is_preamble(event) || event_is(event, "run.started");
	return is_preamble(event) && member_is(run->intent, "step", "baseline");
}

static void
note_flakes(struct run_view *run, const json_t *event)
{
	each_item (test, get(event, "flaky"))
		put_flag(run->flaky, json_string_value(test), true);
	run->one_at_a_time |= get_flag(event, "oneAtATime");
}

void
overview_add(struct overview *overview, json_t *event)
{
	struct run_view *run;
	double instant;

	json_decref(overview->remarks);
	overview->remarks = json_array();
	overview->has_schedule |= is_schedule(event);
	if (is_schedule(event) && get(get(event, "answer"), "sha256"))
		for (size_t i = 0; i < overview->run_count; i++)
			forget_waits(&overview->runs[i]);
	/*
	 * Other decisions do not advance the run's clock, since one precedes each session's start.
	 */
	if (event_is(event, "decision") && !(is_schedule(event) && tells_changes(event)))
		return;
	/* Running a finished run again does not change how it ended. */
	if (event_is(event, "run.ended") && member_is(event, "reason", "nothing_to_do"))
		return;
	run = find_run(overview, get_string_or(event, "runId", ""));
	if (run->first <= 0)
		run->first = run->last = get_instant(event, "ts", 0);
	instant = get_instant(event, "ts", 0);
	instant = instant > run->last ? instant : run->last;
	if (opens_session(run, event))
		begin_session(run, instant);
	if (is_preamble(event) || event_is(event, "run.started"))
		run->awaits_start = is_preamble(event);
	/* A person can cause these events after a session was killed, so they do not extend it. */
	if (run->in_session && !event_is(event, "task.released task.skipped run.rewound"))
		run->last = instant;
	if (get(event, "commit"))
		run->is_landed = false;
	note_flakes(run, event);
	if (member_is(event, "step", "lost"))
		json_array_append(run->lost, event);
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
		each_task (task, run)
			close_stretch(run, task);
	}
}

static void
task_release(struct task_view *task)
{
	json_t *kept[] = { task->intent, task->park, task->halt, task->failure, task->commit,
		task->facts, task->rungs, task->rescue, task->ignored, task->kept_ignored,
		task->rewind };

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
			run->delivery, run->task_numbers, run->parks, run->opening, run->rewind,
			run->flaky, run->outages, run->lost };

		for (size_t j = 0; j < COUNT(kept); j++)
			json_decref(kept[j]);
		each_task (task, run)
			task_release(task);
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
	return !run->ended && (run->started || run->intent || run->awaits_start);
}

const json_t *
run_start(const struct run_view *run)
{
	return run->started ? run->started : run->opening;
}

int
run_commits(const struct run_view *run)
{
	int count = 0;

	each_task (task, run)
		count += get(task->commit, "commit") != NULL;
	return count;
}

struct bill
run_bill(const struct run_view *run)
{
	struct bill sum = run->probes;

	each_task (task, run) {
		sum.dollars += task->bill.dollars;
		sum.tokens += task->bill.tokens;
		sum.calls += task->bill.calls;
		sum.unpriced += task->bill.unpriced;
	}
	return sum;
}

bool
bill_is_priced(struct bill bill)
{
	return bill.dollars > 0 || bill.calls > bill.unpriced;
}

const char *
awaited_provider(const char *wait)
{
	static const char prefix[] = "provider:";

	return starts_with(wait, prefix) ? wait + strlen(prefix) : NULL;
}

enum standing
task_standing(
    const struct overview *overview, const struct run_view *run, const struct task_view *task)
{
	if (task->commit)
		return TASK_GREEN;
	if (task->dropped)
		return TASK_DROPPED;
	if (task->skipped)
		return TASK_SKIPPED;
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
