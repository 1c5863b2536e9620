/* The functions of run.h that handle a plan that changes during a session. */
#include <stdlib.h>

#include "policy/run/run.h"

void
run_keep_removed(const struct run *old, json_t *tasks)
{
	json_auto_t *ids = json_object();

	each_item (entry, tasks)
		put_flag(ids, get_string(entry, "taskId"), true);
	each_run_task (task, old) {
		json_t *entry;

		if (get(ids, task->id) || task->landed || !(task->begun || task->running))
			continue;
		entry = json_copy(task->entry);
		json_object_del(entry, "blockedBy");
		json_object_del(entry, "after");
		put_flag(entry, "removed", true);
		json_array_append_new(tasks, entry);
	}
}

/* A task that had stopped is considered again, since the new plan may let it continue. */
static void
carry_task_over(struct run_task *task, struct run_task *was)
{
	task->stopped = was->stopped && task->landed;
	task->was_idle = was->was_idle || (was->stopped && task->begun && !task->landed);
	task->has_waited = was->has_waited;
	task->has_workspace = was->has_workspace;
	task->last_step = was->last_step;
	task->joined_at = was->joined_at;
	task->told_in_queue = was->told_in_queue;
	free(task->told_wait);
	task->told_wait = was->told_wait;
	was->told_wait = NULL;
	copy_members(task->entry, was->entry, "workspaceTree landedCommit");
}

void
run_carry_over(struct run *run, struct run *old)
{
	each_run_task (task, run) {
		struct run_task *was = run_find(old, task->id);

		if (was)
			carry_task_over(task, was);
	}
	json_object_update(run->probing, old->probing);
	json_object_update(run->woken, old->woken);
	json_object_update(run->placed, old->placed);
	run->opening = json_incref(old->opening);
}
