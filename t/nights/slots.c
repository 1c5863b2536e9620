/* The scheduler's promises about slots: none is overdrawn, and none idles while a task is ready. */
#include <string.h>

#include "base/text.h"
#include "night.h"

#define AGENT_STEPS "prepare code scope appoint review repair fix move resolve collect backoff"
#define PROOF_STEPS "evidence stack gate baseline rebaseline"

/* What takes no time to speak of may keep a slot, but need not wait for one. */
static int
slots_in_use(struct night *night, const char *steps, const char *pool, bool with_brief)
{
	int used = 0;

	each_job(job, night)
	{
		const char *step = get_string(job->act, "step");
		bool takes_slot = among(step, steps) || member_is(job->act, "pool", pool);

		if (among(step, "look vacate") || (takes_slot && get_flag(job->act, "known")))
			used += with_brief;
		else
			used += takes_slot;
	}
	return used;
}

static const char *
step_running(struct night *night, const char *name)
{
	each_job(job, night) if (member_is(job->act, "name", name)) return get_string(
	    job->act, "step");
	return NULL;
}

/* Once the tree of the one ahead is being proved, the next has something to go on. */
static bool
may_wait_in_queue(struct night *night, const struct task *task, const struct task *ahead)
{
	each_job(job, night) if (task->joined && member_is(job->act, "name", ahead->id) &&
	    member_is(job->act, "step", "gate") && !get(job->act, "earlierFolder") &&
	    !get_path(job->act, "receipt.again") && !job->cancelled &&
	    !task->was_tried) return false;
	if (ahead->was_unlanded && !task->joined)
		return !ahead->landed && !ahead->stopped;
	return task->joined && ahead->joined && ahead->joined <= task->joined;
}

static bool
is_probed(struct night *night, const char *provider)
{
	auto_free char *name = xformat("probe:%s", provider);

	return step_running(night, name);
}

/* A task whose call has failed keeps its slot until the probe has ended. */
static int
slots_held_for_probes(struct night *night)
{
	int held = 0;

	each_task (task, night)
		held += starts_with(task->wait, "provider:") &&
		    is_probed(night, strchr(task->wait, ':') + 1);
	return held;
}

static bool
has_cause_to_wait(struct night *night, const struct task *task)
{
	const char *whom = strchr(task->wait, ':') ? strchr(task->wait, ':') + 1 : "";
	int proving = slots_in_use(night, PROOF_STEPS, "proof", true);

	if (equal(task->wait, "slot"))
		return slots_in_use(night, AGENT_STEPS, "agent", true) +
		    slots_held_for_probes(night) >=
		    night->agent_slots;
	if (equal(task->wait, "proof"))
		return proving >= night->proof_slots;
	if (equal(task->wait, "baseline"))
		return proving > 0;
	if (starts_with(task->wait, "provider:"))
		return get_flag(night->parked, whom) || is_probed(night, whom);
	if (starts_with(task->wait, "dependency:"))
		return to_come(night, task->blocked_by | task->after) >> (*whom - 'a') & 1;
	if (starts_with(task->wait, "scope:"))
		return !task->begun && to_come(night, task->overlaps) >> (*whom - 'a') & 1;
	return starts_with(task->wait, "queue:") &&
	    may_wait_in_queue(night, task, task_named(night, whom));
}

void
books_check_slots(struct night *night, bool waits)
{
	require(night, slots_in_use(night, AGENT_STEPS, "agent", false) <= night->agent_slots,
	    "no more at work than -j");
	require(night, slots_in_use(night, PROOF_STEPS, "proof", false) <= night->proof_slots,
	    "no more proofs than --proofs");
	if (slots_in_use(night, "gate", "", false) >= 3)
		count(night, "three proofs at once");
	if (!waits || !night->is_open)
		return;
	require(night, night->job_count, "every night ends");
	each_task (task, night) {
		auto_free char *promise = NULL;

		if (!task->stopped && !step_running(night, task->id) &&
		    !has_cause_to_wait(night, task))
			require(night, false,
			    promise = xformat("no slot idles while a task is ready, as %s is (%s)",
				task->id, task->wait));
	}
}
