#include "policy/run/schedule.h"

#include <stdlib.h>
#include <string.h>

#include "base/containers.h"
#include "base/instant.h"
#include "base/text.h"
#include "policy/run/admit.h"
#include "policy/run/probes.h"
#include "policy/run/proofs.h"
#include "policy/run/queue.h"
#include "policy/run/workers.h"

static const struct transition to_park = { NULL, STEP_PARK, "admit", "rate_limited" };

/* A commit's trailers show that its task has landed, even if the journal has no receipt. */
static void
note_trailers(struct run *run, const json_t *lines)
{
	each_item (line, lines) {
		const char *words = json_string_value(line);
		auto_free char *commit = next_word(&words), *of_run = next_word(&words);
		auto_free char *id = next_word(&words);
		struct run_task *task = equal(of_run, run->id) ? run_find(run, id) : NULL;

		if (task && !task->landed) {
			put_string(task->entry, "landedCommit", commit);
			task->begun = true;
		}
	}
}

static void
note_workspaces(struct run *run, const json_t *trees)
{
	each_member (id, tree, trees) {
		struct run_task *task = run_find(run, id);

		if (task && json_is_string(tree)) {
			put(task->entry, "workspaceTree", tree);
			task->outlook.next = NULL;
		}
	}
}

static void
report(struct round *round, struct run_task *task)
{
	json_auto_t *request = round_request(round, task, task->outlook.next, NULL);
	json_t *act = round_act(round, "report");

	put_string(act, "name", task->id);
	copy_members(act, request, "result");
	if (get(request, "receipt"))
		put_new(act, "events", json_pack("[O]", get(request, "receipt")));
	task->stopped = true;
	task->wait = (struct wait){ 0 };
	/* A task that depends on this one may have been passed over earlier in this round. */
	round->ask_again |= !task->landed;
}

/* One task waits out a provider's limit, and the others wait for it. */
static void
wait_for_provider(struct round *round, struct run_task *task)
{
	const char *provider = task->outlook.provider;

	if (!get(round->watched, provider))
		round_start_step(round, task, &to_park, NULL);
	put_flag(round->watched, provider, true);
	task->wait = (struct wait){ "provider", provider };
	task->has_waited = task->begun;
}

static void
prove_on_own_base(struct round *round, struct run_task *task)
{
	const struct outlook *outlook = &task->outlook;

	proofs_start_baseline(round, outlook->base, outlook->base_tree);
	proofs_start_gate(round, task, outlook->next,
	    (struct placing){ outlook->base, outlook->base_tree, outlook->tree });
}

/* The evidence runs are compared with the proof of the task's base, so that proof comes first. */
static void
gather_evidence(struct round *round, struct run_task *task)
{
	proofs_start_baseline(round, task->outlook.base, task->outlook.base_tree);
	if (!proofs_find(round, task->outlook.base_tree))
		task->wait = (struct wait){ "baseline" };
	else if (round_take_slot(round, task, STEP_EVIDENCE))
		round_start_step(round, task, task->outlook.next, NULL);
}

static void
keep_reserve(struct round *round, struct run_task *task)
{
	json_auto_t *request = round_request(round, task, task->outlook.next, NULL);

	round_journal(round, get(request, "events"));
}

/* The task's outlook has to be up to date, and the task must not be running or queued. */
static void
take_step(struct round *round, struct run_task *task)
{
	enum step step = task->outlook.next->step;

	/* A workspace is checked for a person's edits before and after a wait for a provider. */
	if (task->was_idle || (task->has_waited && step != STEP_QUEUE && step != STEP_OUTAGE)) {
		round_look(round, task);
	} else if (step == STEP_QUEUE) {
		wait_for_provider(round, task);
	} else if (step == STEP_PROBE) {
		probes_start_for(round, task);
	} else if (step == STEP_OUTAGE) {
		task->wait = (struct wait){ "provider", task->outlook.provider };
		task->has_waited = task->begun;
	} else if (step == STEP_RESERVE) {
		keep_reserve(round, task);
	} else if (step == STEP_DONE || step == STEP_BLOCK) {
		report(round, task);
	} else if (step == STEP_GATE) {
		prove_on_own_base(round, task);
	} else if (step == STEP_EVIDENCE) {
		gather_evidence(round, task);
	} else if (round_take_slot(round, task, step)) {
		round_start_step(round, task, task->outlook.next, NULL);
		task->has_workspace = step != STEP_MOVE;
		task->was_idle = step == STEP_BACKOFF;
	}
}

static bool
is_idle(const struct run_task *task)
{
	return !task->running && !task->stopped && !task->in_queue;
}

static bool
has_no_obstacle(const struct round *round, struct run_task *task)
{
	task->wait =
	    task->landed || task->skipped ? (struct wait){ 0 } : admit_obstacle(round->run, task);
	return !task->wait.what;
}

/* A task keeps its slot from one step to the next, so this is called for the holders first. */
static void
advance_begun_tasks(struct round *round, bool holders)
{
	each_run_task (task, round->run)
		if (task->begun && is_idle(task) &&
		    (step_slot(task->last_step) == SLOT_AGENT) == holders &&
		    has_no_obstacle(round, task))
			take_step(round, task);
}

/*
 * A new task's outlook is computed only when a slot is free for it, so that the cost cap is
 * checked against the calls that came before it.
 */
static void
admit_new(struct round *round)
{
	each_run_task (task, round->run) {
		if (task->begun || !is_idle(task) || !has_no_obstacle(round, task))
			continue;
		if (round->free_slots[SLOT_AGENT] <= 0 && !task->skipped)
			task->wait.what = "slot";
		else if (round_foresee(round, task))
			take_step(round, task);
	}
}

/*
 * Cancelling ends a call or a proof, while a short step such as a commit finishes anyway.
 * `collect` is not cancelled, because it saves the work of a call.
 */
static void
cancel_skipped(struct round *round)
{
	each_run_task (task, round->run)
		if (task->running && task->skipped && task->last_step != STEP_COLLECT)
			round_cancel(round, task->id);
}

/* A task that waits for a probe keeps its slot, so that no other task starts and fails too. */
static void
hold_slots_for_probes(struct round *round)
{
	each_run_task (task, round->run)
		if (task->begun && is_idle(task) && task->outlook.next->step == STEP_PROBE &&
		    equal(task->wait.what, "provider"))
			round->free_slots[SLOT_AGENT]--;
}

static void
advance_run(struct round *round)
{
	each_run_task (task, round->run)
		if (task->begun && !task->stopped)
			round_foresee(round, task);
	if (round->ask_again)
		return;
	cancel_skipped(round);
	/* The queue gets the first choice of workers' slots, since every task has to pass it. */
	queue_advance(round);
	advance_begun_tasks(round, true);
	hold_slots_for_probes(round);
	advance_begun_tasks(round, false);
	admit_new(round);
	proofs_warm(round);
	probes_watch(round);
}

static void
open_session(struct round *round)
{
	bool is_too_late = get(round->request, "until") &&
	    get_instant(round->request, "now", 0) >= get_instant(round->request, "until", 0);
	bool is_spent = get(round->request, "maxCost") &&
	    round->run->facts.cost >= get_number(round->request, "maxCost", 0);

	if ((is_too_late || is_spent || probes_open_session(round)) &&
	    !json_object_size(round->running))
		proofs_open_session(round);
}

/* When the run is stopping on a failure, calls and proofs may finish, but waits are cancelled. */
static void
cancel_waits(struct round *round)
{
	each_member (name, value, round->running) {
		const struct run_task *task = run_find(round->run, name);

		if (task ? task->last_step == STEP_PARK || task->last_step == STEP_BACKOFF
			 : starts_with(name, "warm:") || starts_with(name, "probe:"))
			round_cancel(round, name);
	}
}

static bool
is_reported(const char *told, struct wait wait)
{
	size_t length = wait.what ? strlen(wait.what) : 0;

	if (!told || !wait.what)
		return !told && !wait.what;
	return strncmp(told, wait.what, length) == 0 &&
	    (wait.whom ? told[length] == ':' && equal(told + length + 1, wait.whom)
		       : !told[length]);
}

/* Only changes are reported, so that the size of a decision does not grow with the plan. */
static void
report_changes(const struct round *round, json_t *act)
{
	json_auto_t *waiting = json_object();

	each_run_task (task, round->run) {
		struct wait wait = task->wait;
		bool has_place = task->joined_at;

		if (has_place != task->told_in_queue)
			push_string(get_array(act, has_place ? "joined" : "left"), task->id);
		task->told_in_queue = has_place;
		if (is_reported(task->told_wait, wait))
			continue;
		free(task->told_wait);
		task->told_wait = NULL;
		if (wait.what)
			task->told_wait = xformat(
			    "%s%s%s", wait.what, wait.whom ? ":" : "", wait.whom ? wait.whom : "");
		put_string(waiting, task->id, task->told_wait);
	}
	if (json_object_size(waiting))
		put(act, "waiting", waiting);
}

static bool
end_run(struct round *round, struct status *status)
{
	int code = EXIT_YES;

	each_run_task (task, round->run) {
		if (!task->stopped && workers_are_spent(round))
			return broken(status,
			    "no worker is left: see tc-run status, mend them, and give the same command again");
		if (!task->stopped && !get_flag(round->request, "stopping"))
			return broken(status, "nothing runs, yet %s has not ended", task->id);
		if (!task->landed && !task->skipped)
			code = EXIT_NO;
	}
	put_number(round_act(round, "end"), "exitCode", code);
	return true;
}

static bool
decide(struct round *round, struct status *status)
{
	json_t *opening = get(round->request, "opening");
	struct run *run = round->run;

	note_trailers(round->run, get(round->request, "trailers"));
	note_workspaces(round->run, get(round->request, "workspaceTrees"));
	if (opening) {
		replace_reference(&run->opening, opening);
		run->opened_at = get_integer(round->request, "upTo", 0);
		json_object_clear(run->workers);
	} else if (get_integer(run->facts.session, "seq", 0) > run->opened_at) {
		replace_reference(&run->opening, NULL);
	}
	if (get_flag(round->request, "stopping") || workers_are_spent(round))
		cancel_waits(round);
	else if (run->opening)
		open_session(round);
	else if (!get(round->running, OPENING_NAME) && !round->run->head)
		return bad_input(
		    status, "the journal does not say where the branch is: give opening");
	else if (!get(round->running, OPENING_NAME))
		advance_run(round);
	if (round->ask_again)
		round_act(round, "again");
	else if (json_object_size(round->running))
		round_act(round, "wait");
	else if (!end_run(round, status))
		return false;
	report_changes(round, json_array_get(round->acts, json_array_size(round->acts) - 1));
	return true;
}

json_t *
schedule_decide(struct run *run, const json_t *request, struct status *status)
{
	struct round round;
	json_t *acts;

	round_init(&round, run, request);
	acts = decide(&round, status) ? json_incref(round.acts) : NULL;
	round_release(&round);
	return acts;
}
