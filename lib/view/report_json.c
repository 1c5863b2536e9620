/* The lines of `show --json`, and the parts of them that `why` draws. */
#include "view/commands.h"
#include "view/words.h"

const char *
subject_workspace(const struct subject *subject)
{
	const struct task_view *task = subject->task;

	return task->lacks_workspace ? NULL : get_string(task->facts, "workspace");
}

static void
push_ignored(json_t *all, const char *folder, json_t *files)
{
	json_array_append_new(
	    all, json_pack("{so sO}", "folder", string_new(folder), "files", files));
}

json_t *
subject_ignored(const struct subject *subject)
{
	const struct task_view *task = subject->task;
	json_t *all = json_array();

	each_item (files, task->kept_ignored) {
		auto_buf struct buf folder = { 0 };

		buf_printf(&folder, "%s/ignored/%s",
		    get_string_or(subject->run->started, "state", "."), task->id);
		if (files_index)
			buf_printf(&folder, ".%zu", files_index + 1);
		push_ignored(all, folder.data, files);
	}
	if (task->ignored)
		push_ignored(all, subject_workspace(subject), task->ignored);
	return all;
}

json_t *
run_losses(const struct run_view *run)
{
	json_auto_t *by_worker = json_object();
	json_t *all = json_array();

	each_item (loss, run->lost) {
		struct phrase name = say_worker(loss);
		json_t *line = json_object();

		put_number(
		    line, "lostJobs", get_number(get(by_worker, name.text), "lostJobs", 0) + 1);
		copy_members(line, loss, "worker reason evidence unfit");
		put_new(by_worker, name.text, line);
	}
	each_member (name, line, by_worker)
		json_array_append(all, line);
	return all;
}

static void
put_losses(json_t *line, const struct subject *subject)
{
	json_auto_t *all = json_array();

	each_item (loss, subject->run->lost)
		if (member_is(loss, "taskId", subject->task->id)) {
			json_t *item = json_object();

			copy_members(item, loss, "worker lostStep reason");
			json_array_append_new(all, item);
		}
	if (json_array_size(all))
		put(line, "lost", all);
}

json_t *
subject_json(const struct subject *subject)
{
	const struct task_view *task = subject->task;
	auto_free char *next = command_for_next(subject);
	json_auto_t *ignored = subject_ignored(subject);
	json_t *line = json_object();

	put_string(line, "runId", subject->run->id);
	put_string(line, "taskId", task->id);
	put_string(line, "status", standing_name(subject->standing));
	put_string(line, "reason", subject_reason(subject));
	put_number(line, "attempts", task->attempts);
	put_number(line, "parks", task->parks);
	put_number(line, "calls", task->bill.calls);
	put_new(
	    line, "costUsd", bill_is_priced(task->bill) ? number_new(task->bill.dollars) : NULL);
	put_number(line, "unpricedCalls", task->bill.unpriced);
	put_number(line, "seconds",
	    (double)(long long)(task_seconds(task, ACTIVITY_COUNT) * 1e3 + 0.5) / 1e3);
	if (task->bill.tokens > 0)
		put_number(line, "tokens", task->bill.tokens);
	put(line, "rungs", task->rungs);
	copy_members(line, task->intent, "step worker");
	put_losses(line, subject);
	if (subject->wait)
		put_string(line, "waitsFor", subject->wait);
	if (subject->queue_position)
		put_number(line, "queuePosition", (double)subject->queue_position);
	copy_members(line, task->park, "resetAt");
	copy_members(line, task->commit, "commit review notProven proof provenBy attention");
	copy_members(line, task->facts, "account claim hint");
	if (task->commit)
		copy_members(line, task->facts, "proofNote");
	copy_members(line, subject_failure(subject),
	    "failureClass failedCheck failingIds findings outOfScope evidence logFile");
	if (subject_workspace(subject))
		put_string(line, "workspace", subject_workspace(subject));
	if (!task->commit)
		copy_members(line, task->facts, "workRef");
	if (json_array_size(ignored))
		put(line, "ignored", ignored);
	put_string(line, "next", next);
	put_flag(line, "verified", !subject->overview->trust);
	return line;
}
