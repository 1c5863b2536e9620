#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/task/step.h"
#include "view/fold.h"

/* The steps that write in the task's workspace, and take one if it has none. */
#define WRITING_STEPS "code fix resolve repair"

static const char *const activity_steps[DOING_OTHER] = {
	[DOING_CODE] = "code fix resolve",
	[DOING_REVIEW] = "review",
	[DOING_GATE] = "evidence stack gate checkpoint repair",
	[DOING_PARK] = "park queue",
};

void
close_stretch(const struct run_view *run, struct task_view *task)
{
	if (task->stretch_is_open)
		task->stretches[task->stretch_count - 1].to = run_seconds(run);
	task->stretch_is_open = false;
}

static enum activity
activity_of(const char *step)
{
	enum activity activity = DOING_CODE;

	while (activity < DOING_OTHER && !among(step, activity_steps[activity]))
		activity++;
	return activity;
}

void
open_stretch(const struct run_view *run, struct task_view *task, enum activity activity)
{
	close_stretch(run, task);
	task->stretches =
	    xreallocarray(task->stretches, task->stretch_count + 1, sizeof(*task->stretches));
	task->stretches[task->stretch_count++] =
	    (struct stretch){ activity, run_seconds(run), run_seconds(run) };
	task->stretch_is_open = true;
}

void
abandon_step(struct overview *overview, const struct run_view *run, struct task_view *task)
{
	if (task->queue_position && member_is(task->intent, "step", "gate"))
		add_remark(overview, run, task, "gate cancelled: the work ahead of it has changed");
	keep_event(&task->intent, NULL);
	close_stretch(run, task);
}

void
give_up_workspace(struct task_view *task)
{
	if (task->ignored)
		json_array_append(task->kept_ignored, task->ignored);
	keep_event(&task->ignored, NULL);
	task->lacks_workspace = true;
}

static void
on_intent(struct overview *overview, struct run_view *run, struct task_view *task, json_t *event)
{
	const char *step = get_string_or(event, "step", get_string(event, "phase"));

	abandon_step(overview, run, task);
	if (overview->has_schedule && among(step, "prepare move rollback"))
		give_up_workspace(task);
	if (among(step, WRITING_STEPS))
		task->lacks_workspace = false;
	task->active = true;
	keep_event(&task->intent, event);
	keep_event(&task->halt, NULL);
	keep_event(&task->rewind, NULL);
	keep_event(&task->park, among(step, activity_steps[DOING_PARK]) ? event : NULL);
	open_stretch(run, task, activity_of(step));
	if (equal(step, "park"))
		share_park(run, event);
}

static void
on_receipt(struct run_view *run, struct task_view *task, json_t *event)
{
	const char *step = get_string(event, "step");

	if (among(step, "fix repair"))
		task->fix_was_empty = equal(step, "fix") && get(event, "taskHead") &&
		    same_member(task->intent, event, "taskHead");
	close_stretch(run, task);
	keep_event(&task->intent, NULL);
	if (equal(step, "code") && member_is(event, "outcome", "passed")) {
		put(task->facts, "account", get(event, "account"));
		put(task->facts, "claim", get(event, "claim"));
	}
	if (equal(step, "gate") && member_is(event, "outcome", "passed"))
		put(task->facts, "proofNote", get(event, "evidence"));
	if (among(step, "code fix resolve"))
		keep_event(&task->ignored, get(event, "ignored"));
	if (event_lands(event)) {
		keep_event(&task->commit, event);
		give_up_workspace(task);
		leave_queue(run, task);
	} else if (equal(step, "block")) {
		keep_event(&task->halt, event);
	} else if (member_is(event, "outcome", "failed") && among(step, "gate checkpoint") &&
	    !get_flag(event, "speculative")) {
		keep_event(&task->failure, event);
		leave_queue(run, task);
	}
}

static void
on_halt(struct run_view *run, struct task_view *task, json_t *event)
{
	close_stretch(run, task);
	task->active = false;
	keep_event(&task->intent, NULL);
	keep_event(&task->park, NULL);
	keep_event(&task->halt, event_is(event, "task.released task.skipped") ? NULL : event);
	if (event_is(event, "task.skipped")) {
		task->skipped = true;
		leave_queue(run, task);
	} else if (!task->halt) {
		task->attempts = task->parks = 0;
		task->begun = task->skipped = false;
		put(task->facts, "hint", get(event, "hint"));
	}
}

/* Only one task records the wake, but it ends the park of every task that has that provider. */
static void
on_woken(const struct run_view *run, const json_t *event)
{
	json_object_del(run->parks, get_string(event, "provider"));
	each_task (task, run)
		if (task->park && same_member(task->park, event, "provider")) {
			keep_event(&task->park, NULL);
			keep_event(&task->intent, NULL);
			close_stretch(run, task);
		}
}

void
fold_task(struct overview *overview, struct run_view *run, struct task_view *task, json_t *event)
{
	task->begun = true;
	charge(&task->bill, event, event_is(event, "step.ended") && step_is_call(step_of(event)));
	copy_members(task->facts, event, "workspace workRef savedRef");
	if (event_is(event, "task.quarantined") || member_is(event, "step", "commit"))
		copy_members(task->facts, event, "account");
	if (get(event, "workspace"))
		task->lacks_workspace = false;
	if (event_is(event, "review.verdict review.skipped fix.rung task.released"))
		task->ready_seq = get_integer(event, "seq", 0);
	if (event_is_attempt(event)) {
		task->attempts++;
		keep_event(&task->failure, event);
	}
	if (event_is(event, "step.started")) {
		on_intent(overview, run, task, event);
	} else if (event_is(event, "step.ended")) {
		on_receipt(run, task, event);
	} else if (event_is(event, "task.quarantined stop.loss task.released task.skipped")) {
		on_halt(run, task, event);
	} else if (event_is(event, "park.parked")) {
		task->parks += !among(get_string(event, "reason"), "same_park reserve");
		keep_event(&task->park, event);
		open_stretch(run, task, DOING_PARK);
		share_park(run, event);
	} else if (event_is(event, "park.woken")) {
		on_woken(run, event);
	} else if (event_is(event, "fix.rung") && !member_is(event, "outcome", "skipped")) {
		json_array_append(task->rungs, get(event, "rung"));
		keep_event(&task->rescue, member_is(event, "outcome", "passed") ? event : NULL);
	}
}
