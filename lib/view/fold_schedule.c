#include <stdlib.h>
#include <string.h>

#include "base/instant.h"
#include "base/text.h"
#include "view/fold.h"

void
add_remark(struct overview *overview, const struct run_view *run, const struct task_view *task,
    const char *text)
{
	json_t *remark = json_pack("{ss}", "type", "remark");

	put_string(remark, "runId", run->id);
	put_string(remark, "taskId", task->id);
	put_string(remark, "ts", instant_format(run->last).iso);
	put_string(remark, "reason", text);
	json_array_append_new(overview->remarks, remark);
}

static void
place_in_queue(struct run_view *run, size_t number, size_t index)
{
	run->queue[index] = number;
	run->tasks[number].queue_position = index + 1;
}

void
leave_queue(struct run_view *run, struct task_view *task)
{
	if (!task->queue_position)
		return;
	for (size_t i = task->queue_position; i < run->queue_length; i++)
		place_in_queue(run, run->queue[i], i - 1);
	run->queue_length--;
	task->queue_position = 0;
}

/*
 * The queue is ordered by ready_seq, because tasks that join together, as when a run is resumed,
 * are listed in the plan's order.
 */
static void
join_queue(struct run_view *run, struct task_view *task)
{
	size_t index;

	leave_queue(run, task);
	run->queue = xreallocarray(run->queue, run->queue_length + 1, sizeof(*run->queue));
	for (index = run->queue_length++;
	     index && run->tasks[run->queue[index - 1]].ready_seq > task->ready_seq; index--)
		place_in_queue(run, run->queue[index - 1], index);
	place_in_queue(run, (size_t)(task - run->tasks), index);
	task->begun = task->active = true;
	give_up_workspace(task);
}

static void
remark_on_joining(struct overview *overview, const struct run_view *run, struct task_view *task)
{
	auto_buf struct buf text = { 0 };

	buf_puts(&text, "joined the merge queue");
	if (task->queue_position > 1)
		buf_printf(
		    &text, ", behind %s", run->tasks[run->queue[task->queue_position - 2]].id);
	add_remark(overview, run, task, text.data);
}

static void
start_waiting_for_park(const struct run_view *run, struct task_view *task, json_t *park)
{
	keep_event(&task->park, park);
	open_stretch(run, task, DOING_PARK);
}

void
share_park(struct run_view *run, json_t *park)
{
	const char *provider = get_string_or(park, "provider", "");

	put(run->parks, provider, park);
	each_task (task, run)
		if (equal(awaited_provider(task->wait), provider))
			start_waiting_for_park(run, task, park);
}

static enum activity
activity_of_wait(const struct task_view *task)
{
	if (task->queue_position)
		return DOING_QUEUE;
	if (awaited_provider(task->wait))
		return DOING_AWAIT_PROVIDER;
	return strchr(task->wait, ':') ? DOING_AWAIT_TASK : DOING_AWAIT_TURN;
}

/* If the task has an intent, the open stretch belongs to that step and is left open. */
static void
set_wait(const struct run_view *run, struct task_view *task, const char *wait)
{
	const char *provider;

	free(task->wait);
	task->wait = wait ? xstrdup(wait) : NULL;
	provider = awaited_provider(task->wait);
	if (!task->intent)
		close_stretch(run, task);
	if (provider && get(run->parks, provider))
		start_waiting_for_park(run, task, get(run->parks, provider));
	else if (wait && !task->commit && !task->halt && !task->dropped && !task->skipped)
		open_stretch(run, task, activity_of_wait(task));
}

void
reset_schedule(struct run_view *run, const char *wait)
{
	run->queue_length = 0;
	each_task (task, run) {
		task->queue_position = 0;
		set_wait(run, task, wait);
	}
}

static void
on_wait(struct overview *overview, struct run_view *run, struct task_view *task, const char *wait)
{
	if (wait)
		abandon_step(overview, run, task);
	keep_event(&task->park, NULL);
	set_wait(run, task, wait);
}

/* Waits for a provider are kept, because an event marks the end of a park. */
void
forget_waits(const struct run_view *run)
{
	each_task (task, run)
		if (task->wait && !awaited_provider(task->wait))
			set_wait(run, task, NULL);
}

void
fold_schedule(struct overview *overview, struct run_view *run, const json_t *decision)
{
	const json_t *answer = get(decision, "answer");
	const json_t *changes = json_array_get(answer, json_array_size(answer) - 1);

	each_item (left, get(changes, "left"))
		if (json_is_string(left))
			leave_queue(run, find_task(run, json_string_value(left)));
	each_item (joined, get(changes, "joined"))
		if (json_is_string(joined))
			join_queue(run, find_task(run, json_string_value(joined)));
	each_item (joined, get(changes, "joined"))
		if (json_is_string(joined))
			remark_on_joining(overview, run, find_task(run, json_string_value(joined)));
	each_member (id, wait, get(changes, "waiting"))
		on_wait(overview, run, find_task(run, id), json_string_value(wait));
}
