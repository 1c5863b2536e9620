/*
 * usage: nights COUNT SEED
 *
 * Plays tc-run against the scheduler through random nights, whose seeds count up from SEED.  At
 * a broken promise it prints that night's journal, and `nights 1 ITS-SEED` plays it again.
 * Otherwise it prints how often each thing happened.  See nights/night.h.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "nights/night.h"
#include "policy/run/schedule.h"

enum {
	MOST_DECISIONS = 2000,
	MOST_CRASHES = 4,
};

enum outcome {
	GOES_ON,
	WAITS,
	CRASHES,
	ENDS,
};

/* What lasts for the night, and what a crash takes away. */
struct driver {
	struct night night;
	json_t *plan, *settings;
	int crashes;

	struct run run;
	size_t events_read;
	json_t *news; /* for the next request */
};

static json_t *
ids_of(const struct night *night, unsigned set)
{
	json_t *ids = json_array();

	for (int i = 0; i < night->task_count; i++)
		if (set >> i & 1)
			push_string(ids, night->tasks[i].id);
	return ids;
}

/* A task has a file of its own in each later task's folder that it overlaps. */
static json_t *
plan_entry(const struct night *night, const struct task *task)
{
	json_t *paths = json_pack("[s]", task->id);

	for (int i = 0; i < night->task_count; i++)
		if (night->tasks[i].overlaps >> task->number & 1)
			json_array_append_new(
			    paths, json_sprintf("%s/%s", night->tasks[i].id, task->id));
	return json_pack("{ss ss si so so so}", "runId", "r", "taskId", task->id, "wave",
	    task->wave, "paths", paths, "blockedBy", ids_of(night, task->blocked_by), "after",
	    ids_of(night, task->after));
}

static unsigned
some_of(unsigned set)
{
	return roll(2) ? set & (unsigned)roll(1 << MOST_TASKS) : 0;
}

static void
make_plan(struct driver *driver)
{
	struct night *night = &driver->night;
	unsigned earlier = 0;
	int wave = 1;

	night->task_count = 1 + roll(MOST_TASKS);
	for (int i = 0; i < night->task_count; i++) {
		struct task *task = &night->tasks[i];

		if (i && !roll(4)) {
			earlier = (1U << i) - 1;
			wave++;
		}
		*task = (struct task){ { (char)('a' + i) }, i, wave, .proofs = json_object() };
		task->blocked_by = some_of(earlier);
		task->after = some_of(earlier);
		task->overlaps = some_of(earlier);
	}
	each_task (task, night)
		json_array_append_new(driver->plan, plan_entry(night, task));
	night->agent_slots = 1 + roll(MOST_TASKS);
	night->proof_slots = roll(2) ? night->agent_slots : 1 + roll(MOST_TASKS);
	driver->settings =
	    json_pack("{si si s{si si}}", "jobs", night->agent_slots, "proofs", night->proof_slots,
		"limits", "maxCalls", night->ill_luck ? 3 + roll(8) : 2, "maxOutageSeconds", 200);
	if (unlucky(night) && !roll(3))
		put_number(driver->settings, "maxCost", roll(12));
}

static bool
crashes_now(struct driver *driver)
{
	if (driver->crashes == MOST_CRASHES || roll(40) || !unlucky(&driver->night))
		return false;
	driver->crashes++;
	count(&driver->night, "crash");
	return true;
}

/* A cancel may take effect until the receipt is journalled, or come too late. */
static void
go_on_with(struct night *night, struct job *job)
{
	if (job->stage == JOB_STARTED && job->cancelled &&
	    among(get_string(job->act, "step"),
		"gate evidence probe park backoff code review fix resolve collect prepare repair")) {
		if (roll(3))
			json_object_del(job->act, "receipt");
		count(night, get(job->act, "receipt") ? "cancel too late" : "cancel");
	}
	if (job->stage == JOB_STARTED)
		work(night, job->act);
	else if (job->stage == JOB_WORKED && get(job->act, "receipt"))
		journal(night, get(job->act, "receipt"));
	job->stage = job->stage == JOB_STARTED ? JOB_WORKED : JOB_JOURNALLED;
}

/* Proofs take longest, or a queue would seldom form. */
static struct job *
pick_job(struct night *night)
{
	for (;;) {
		struct job *job = &night->jobs[roll(night->job_count)];

		if (job->stage != JOB_STARTED || !member_is(job->act, "step", "gate") || !roll(8))
			return job;
	}
}

static enum outcome
await_step(struct driver *driver)
{
	struct night *night = &driver->night;
	struct job *job;

	while ((job = pick_job(night))->stage != JOB_JOURNALLED) {
		go_on_with(night, job);
		person_visits(&driver->night);
		if (crashes_now(driver))
			return CRASHES;
	}
	if (get(job->act, "found"))
		put_new(driver->news, "workspaceTrees",
		    json_pack("{sO}", get_string(job->act, "name"), get(job->act, "found")));
	night->is_open |= member_is(job->act, "step", "baseline");
	json_decref(job->act);
	*job = night->jobs[--night->job_count];
	return GOES_ON;
}

static json_t *
ask(struct driver *driver)
{
	struct night *night = &driver->night;
	json_auto_t *request = json_copy(driver->settings), *running = json_array();
	struct status status = { 0 };
	json_t *acts, *event;

	for (; (event = json_array_get(night->journal, driver->events_read));
	     driver->events_read++) {
		books_note_reading(night, event);
		run_add(&driver->run, event);
	}
	each_job(job, night) json_array_append(running, get(job->act, "name"));
	json_object_update(request, driver->news);
	json_object_clear(driver->news);
	put(request, "running", running);
	put_number(request, "upTo", (double)driver->events_read);
	require(night, ++night->decisions < MOST_DECISIONS, "every night ends");
	acts = schedule_decide(&driver->run, request, &status);
	require(night, acts, status.message);
	return acts;
}

static void
start_and_cancel(struct night *night, const json_t *acts)
{
	each_item (act, acts) {
		each_job(job, night) job->cancelled |=
		    member_is(act, "act", "cancel") && same_member(job->act, act, "name");
		if (among(get_string(act, "act"), "start land"))
			night->jobs[night->job_count++] = (struct job){ json_incref(act) };
	}
}

static enum outcome
take_turn(struct driver *driver)
{
	struct night *night = &driver->night;
	json_auto_t *acts = ask(driver);
	const json_t *last = json_array_get(acts, json_array_size(acts) - 1);
	int older_jobs = night->job_count;

	books_check_acts(night, acts);
	start_and_cancel(night, acts);
	books_check_slots(night, member_is(last, "act", "wait"));
	/* Steps do not stand still while the scheduler thinks. */
	if (older_jobs && !roll(4))
		go_on_with(night, &night->jobs[roll(older_jobs)]);
	each_item (act, acts)
		each_item (event, get(act, "events")) {
			if (crashes_now(driver))
				return CRASHES;
			journal(night, event);
		}
	if (!member_is(last, "act", "end"))
		return member_is(last, "act", "wait") ? WAITS : GOES_ON;
	books_check_end(night, get_integer(last, "exitCode", -1));
	return ENDS;
}

static json_t *
opening_question(const struct night *night)
{
	json_t *opening = json_pack(
	    "{ss sb so}", "proofHash", night->gate, "hasSetup", !roll(3), "seats", roster(night));
	json_t *trailers = json_array();

	put_branch(night, opening);
	for (int at = night->head; at; at = night->commits[at].parent)
		if (night->commits[at].author != PERSON)
			json_array_append_new(trailers,
			    json_sprintf(
				"c%d r %s", at, night->tasks[night->commits[at].author].id));
	return json_pack("{so so}", "opening", opening, "trailers", trailers);
}

static enum outcome
hold_session(struct driver *driver)
{
	struct night *night = &driver->night;
	struct status status = { 0 };
	enum outcome outcome = GOES_ON;

	require(night, run_init(&driver->run, driver->plan, &status), status.message);
	driver->events_read = 0;
	night->is_open = false;
	driver->news = opening_question(night);
	each_task (task, night) {
		task->stopped = false;
		task->joined = 0;
		snprintf(task->wait, sizeof(task->wait), "slot");
	}
	while (outcome == GOES_ON)
		if ((outcome = take_turn(driver)) == WAITS)
			outcome = await_step(driver);
	while (night->job_count)
		json_decref(night->jobs[--night->job_count].act);
	json_decref(driver->news);
	run_release(&driver->run);
	return outcome;
}

/* A run that was stopped says so, and its gate may have been changed before it is resumed. */
static void
between_sessions(struct driver *driver, enum outcome outcome)
{
	json_auto_t *ended = json_pack("{ss ss}", "type", "run.ended", "runId", "r");

	if (outcome == ENDS || roll(2))
		journal(&driver->night, ended);
	if (!roll(6))
		driver->night.gate[0]++;
	person_rewinds(&driver->night);
	person_visits(&driver->night);
}

static void
play_night(unsigned long long seed, json_t *seen)
{
	struct driver driver = { { seed, .journal = json_array(), .proved = json_object(),
				     .baselines = json_object(), .greens = json_object(),
				     .parked = json_object(), .seen = seen },
		json_array() };
	struct night *night = &driver.night;
	json_t *owned[] = { night->journal, night->proved, night->baselines, night->greens,
		night->parked, driver.plan };
	enum outcome outcome;

	dice_seed(seed);
	night->ill_luck = roll(6) ? 1 + roll(50) : 0;
	night->probes = roll(2);
	world_init(night);
	make_plan(&driver);
	while ((outcome = hold_session(&driver)) == CRASHES || (unlucky(night) && roll(2)))
		between_sessions(&driver, outcome);
	each_task (task, night)
		json_decref(task->proofs);
	for (size_t i = 0; i < COUNT(owned); i++)
		json_decref(owned[i]);
	json_decref(driver.settings);
}

int
main(int argc, char **argv)
{
	json_auto_t *seen = json_object();
	unsigned long long seed;

	if (argc != 3)
		errx(2, "usage: nights COUNT SEED");
	seed = strtoull(argv[2], NULL, 10);
	for (long left = strtol(argv[1], NULL, 10); left > 0; left--)
		play_night(seed++, seen);
	json_dumpf(seen, stdout, JSON_SORT_KEYS);
	putchar('\n');
	return 0;
}
