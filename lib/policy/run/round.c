#include "policy/run/round.h"

#include "base/text.h"
#include "policy/run/workers.h"
#include "policy/task/next.h"

static enum slot
slot_of_chore(const char *name)
{
	if (starts_with(name, "warm:agent:"))
		return SLOT_AGENT;
	return starts_with(name, "warm:proof:") || starts_with(name, "baseline:") ? SLOT_PROOF
										  : SLOT_NONE;
}

static long long
all_worker_slots(const json_t *request)
{
	long long slots = 0;

	each_item (count, get(request, "workerSlots"))
		slots += json_integer_value(count);
	return slots > 0 ? slots : 1;
}

void
round_init(struct round *round, struct run *run, const json_t *request)
{
	long long jobs = get_integer(request, "jobs", all_worker_slots(request));

	*round = (struct round){ run, request, json_array(), json_object(), json_object(),
		{ [SLOT_AGENT] = jobs, [SLOT_PROOF] = get_integer(request, "proofs", jobs) } };
	each_run_task (task, run)
		task->running = false;
	each_item (item, get(request, "running")) {
		const char *name = json_string_value(item);
		struct run_task *task = run_find(run, name);

		put_flag(round->running, name, true);
		round->free_slots[task ? step_slot(task->last_step) : slot_of_chore(name)]--;
		if (!task)
			continue;
		task->running = true;
		if (task->last_step == STEP_PARK)
			put_flag(round->watched, get_string_or(task->intent, "provider", ""), true);
	}
}

void
round_release(struct round *round)
{
	json_decref(round->acts);
	json_decref(round->running);
	json_decref(round->watched);
}

/* A situation, together with the entry and the events that it borrows. */
struct view_of_task {
	json_t *entry, *events;
	struct situation now;
};

static void
view_init(struct view_of_task *view, const struct round *round, const struct run_task *task)
{
	const struct run_facts *facts = &round->run->facts;

	view->entry = json_copy(task->entry);
	copy_members(view->entry, round->request, "limits maxCost reserve until now");
	put_flag(view->entry, "scheduled", true);
	view->events = json_array_size(task->events) ? json_incref(task->events)
						     : json_pack("[O*]", facts->session);
	situation_init(&view->now, view->entry, view->events, facts);
}

static void
view_release(struct view_of_task *view)
{
	situation_release(&view->now);
	json_decref(view->entry);
	json_decref(view->events);
}

bool
round_foresee(struct round *round, struct run_task *task)
{
	const struct task_state *state;
	struct view_of_task view;
	bool is_current;

	/* Parks, faults and costs cannot change the outlook of a running or queued task. */
	if (task->outlook.next && (task->running || task->in_queue))
		return true;
	view_init(&view, round, task);
	state = &view.now.state;
	json_decref(task->outlook.proofs);
	task->outlook = (struct outlook){ 0 };
	if ((is_current = !json_array_size(state->added))) {
		task->outlook = (struct outlook){ next_transition(&view.now), state->base,
			state->base_tree, state->tree, get_string(view.now.binding, "provider"),
			state->shown, json_incref(state->proofs), state->ready_seq, state->serial,
			state->last_work == WORK_RESOLVE, task_is_said_done(state) };
		if (task->outlook.next->step == STEP_PROBE)
			task->outlook.provider =
			    get_string(get(view.now.receipt, "binding"), "provider");
		json_object_del(task->entry, "workspaceTree");
	} else if (!task->running) {
		round_journal(round, state->added);
	}
	task->in_queue = is_current && task->outlook.next->in_queue;
	task->joined_at = task->in_queue ? task->joined_at : 0;
	view_release(&view);
	return is_current;
}

json_t *
round_request(
    struct round *round, struct run_task *task, const struct transition *row, const json_t *place)
{
	struct view_of_task view;
	json_t *request, *events;

	view_init(&view, round, task);
	request = step_request(&view.now, row);
	events = get(request, "events");
	each_member (key, value, place) {
		put(request, key, value);
		put(get(request, "receipt"), key, value);
		put(json_array_get(events, json_array_size(events) - 1), key, value);
	}
	view_release(&view);
	return request;
}

json_t *
round_act(struct round *round, const char *act)
{
	json_t *item = json_pack("{ss}", "act", act);

	json_array_append_new(round->acts, item);
	return item;
}

json_t *
round_start_chore(struct round *round, const char *name, const char *step, const char *folder)
{
	json_t *act = round_act(round, "start");

	put_string(act, "name", name);
	put_string(act, "step", step);
	put_string(act, "folder", folder);
	put_string(act, "runId", round->run->id);
	put_flag(round->running, name, true);
	json_object_del(round->run->placed, name);
	return act;
}

/* Adds what a job needs to tell the task's work from other files in its workspace. */
static void
describe_task(const struct round *round, struct run_task *task, json_t *act)
{
	const struct run *run = round->run;
	const char *proof =
	    run_baseline(run, get_string(run->facts.session, "proofHash"), task->outlook.base_tree);

	copy_members(act, task->entry, "taskId paths sharedPaths check allowMarkers");
	put_number(act, "line", (double)(task - run->tasks));
	put_string(act, "baseProof", proof ? proof : json_string_value(run->last_proof));
	task->running = true;
	task->wait = (struct wait){ 0 };
}

void
round_start_task_chore(struct round *round, struct run_task *task, const char *step)
{
	auto_free char *folder = xformat("tasks/%s", task->id);
	json_t *act = round_start_chore(round, task->id, step, folder);

	put_string(act, "baseHead", task->outlook.base);
	put_string(act, "taskHead", task->outlook.tree);
	describe_task(round, task, act);
	round->free_slots[step_slot(task->last_step)]--;
}

void
round_look(struct round *round, struct run_task *task)
{
	task->was_idle = task->has_waited = false;
	round_start_task_chore(round, task, "look");
}

json_t *
round_start_step(
    struct round *round, struct run_task *task, const struct transition *row, const json_t *place)
{
	json_auto_t *request = round_request(round, task, row, place);
	auto_free char *folder = get(request, "serial")
	    ? xformat("tasks/%s/%lld", task->id, get_integer(request, "serial", 0))
	    : xformat("tasks/%s", task->id);
	json_t *act = round_start_chore(round, task->id, step_name(row->step), folder);

	json_object_update(act, request);
	describe_task(round, task, act);
	if (step_has_job(row->step))
		workers_place(round, act, !get_flag(act, "known"));
	task->last_step = row->step;
	return act;
}

void
round_add_intent(json_t *act)
{
	json_t *intent = json_copy(get(act, "receipt"));

	put_string(intent, "type", "step.started");
	put_new(act, "events", json_pack("[o]", intent));
}

void
round_journal(struct round *round, const json_t *events)
{
	put(round_act(round, "journal"), "events", events);
	round->ask_again = true;
}

void
round_cancel(struct round *round, const char *name)
{
	put_string(round_act(round, "cancel"), "name", name);
}

bool
round_take_slot(struct round *round, struct run_task *task, enum step step)
{
	enum slot slot = step_slot(step);

	if (slot && round->free_slots[slot] <= 0) {
		task->wait = (struct wait){ slot == SLOT_AGENT ? "slot" : "proof" };
		return false;
	}
	if (step_has_job(step) && !workers_have_room(round)) {
		/* The task keeps its agent slot while it waits, so that no new task is admitted. */
		round->free_slots[slot] -= slot == SLOT_AGENT;
		task->wait = (struct wait){ "worker" };
		return false;
	}
	round->free_slots[slot]--;
	return true;
}
