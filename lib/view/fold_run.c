#include "base/containers.h"
#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "view/fold.h"

static void
end_session(struct run_view *run)
{
	each_task (task, run)
		close_stretch(run, task);
	reset_schedule(run, NULL);
	keep_event(&run->intent, NULL);
	each_member (provider, outage, run->outages)
		json_object_del(outage, "next");
	run->in_session = run->awaits_start = false;
}

void
begin_session(struct run_view *run, double instant)
{
	end_session(run);
	run->idle += instant - run->last;
	run->last = instant;
	run->in_session = true;
	keep_event(&run->ended, NULL);
	json_object_clear(run->delivery);
	each_task (task, run) {
		task->active = false;
		keep_event(&task->intent, NULL);
		if (event_is(task->halt, "step.ended"))
			keep_event(&task->halt, NULL);
	}
}

/*
 * A very long list was clipped and ends in "(and N more)".  It cannot show that a task was dropped.
 */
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

/*
 * Keeps run->outages, which has an object for each provider.  An outage lasts from the first failed
 * probe to the next probe that passes.  A park does not count as an outage.  The members are:
 *
 *	probe	the last failed probe, during an outage
 *	since	the instant at which the outage began
 *	from	the same moment on the run's clock
 *	seconds	the total length of the outages that have ended
 *	next	the instant at which the pending probe is due
 */
static void
on_probe(struct run_view *run, json_t *event)
{
	const char *provider = get_string_or(event, "provider", "");
	double now = run_seconds(run);
	json_t *outage = get_object(run->outages, provider);

	if (event_is(event, "step.started")) {
		put_number(outage, "next", run->last + get_number(event, "waitSeconds", 0));
		return;
	}
	json_object_del(outage, "next");
	charge(&run->probes, event, true);
	if (member_is(event, "outcome", "passed")) {
		put_number(outage, "seconds",
		    get_number(outage, "seconds", 0) + now - get_number(outage, "from", now));
		json_object_del(outage, "from");
		json_object_del(outage, "probe");
	} else if (!get(run->parks, provider) && !member_is(event, "reason", "park")) {
		if (!get(outage, "probe")) {
			put_number(outage, "from", now);
			put_number(outage, "since", run->last);
		}
		put(outage, "probe", event);
	}
}

/*
 * The scheduler quarantines a rejected task only when the run resumes, but the views show it now.
 */
static void
take_off_branch(struct overview *overview, struct run_view *run, const char *id, json_t *rewind)
{
	struct task_view *task = find_task(run, id);
	bool is_rejected = member_is(rewind, "rejected", id);
	json_auto_t *halt = json_pack("{ss ss}", "type", "task.quarantined", "reason", "rejected");

	keep_event(&task->commit, NULL);
	keep_event(&task->failure, NULL);
	keep_event(&task->rewind, rewind);
	keep_event(
	    &task->halt, is_rejected && says_nothing(get_string(rewind, "hint")) ? halt : NULL);
	task->begun = task->active = false;
	if (is_rejected)
		copy_members(task->facts, rewind, "hint");
	if (is_rejected && !task->halt)
		task->skipped = false;
	add_remark(overview, run, task, is_rejected ? "rejected" : "taken off the branch");
	copy_members(json_array_get(overview->remarks, json_array_size(overview->remarks) - 1),
	    rewind, "ts");
}

static void
on_rewound(struct overview *overview, struct run_view *run, json_t *event)
{
	const char *rejected = get_string(event, "rejected");

	keep_event(&run->rewind, event);
	run->is_landed = false;
	run->awaits_proof = true;
	each_member (id, place, get(event, "unlanded"))
		take_off_branch(overview, run, id, event);
	if (rejected && !get(get(event, "unlanded"), rejected))
		take_off_branch(overview, run, rejected, event);
}

static void
on_step(struct run_view *run, json_t *event, const char *step)
{
	bool begins = event_is(event, "step.started");

	if (get(event, "taskIds") && !member_is(event, "outcome", "failed"))
		list_tasks(run, get(event, "taskIds"));
	if (!equal(step, "replan"))
		keep_event(&run->intent, begins ? event : NULL);
	if (equal(step, "baseline"))
		keep_event(begins ? &run->opening : &run->baseline, event);
	else if (!begins && step)
		put(run->delivery, step, event);
	run->awaits_proof |= equal(step, "baseline") && !member_is(event, "outcome", "passed");
	run->is_landed |= equal(step, "land") && member_is(event, "outcome", "passed");
}

/* Parks that keep a reserve end with their session, since the next may set a different reserve. */
static void
end_reserves(struct run_view *run)
{
	json_auto_t *parks = json_copy(run->parks);

	each_member (provider, park, parks) {
		if (!member_is(park, "reason", "reserve"))
			continue;
		json_object_del(run->parks, provider);
		each_task (task, run)
			if (member_is(task->park, "provider", provider))
				keep_event(&task->park, NULL);
	}
}

void
fold_run(struct overview *overview, struct run_view *run, json_t *event)
{
	const char *step = get_string(event, "step");

	if (event_is(event, "run.started")) {
		keep_event(&run->started, event);
		run->awaits_proof = false;
		end_reserves(run);
		list_tasks(run, get(event, "taskIds"));
		reset_schedule(run, overview->has_schedule ? "slot" : NULL);
	} else if (event_is(event, "run.ended")) {
		keep_event(&run->ended, event);
		end_session(run);
	} else if (event_is(event, "run.rewound")) {
		on_rewound(overview, run, event);
	} else if (equal(step, "lost")) {
		if (member_is(run->intent, "step", get_string(event, "lostStep")))
			keep_event(&run->intent, NULL);
	} else if (equal(step, "probe")) {
		on_probe(run, event);
	} else if (event_is(event, "step.started step.ended") && !equal(step, "rebaseline")) {
		on_step(run, event, step);
	}
}
