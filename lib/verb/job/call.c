#include "verb/job/call.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "policy/recover/account.h"
#include "policy/workspace/unlanded.h"
#include "sys/data_file.h"
#include "sys/file.h"
#include "sys/git_tree.h"
#include "verb/job/personal.h"
#include "verb/job/ready.h"
#include "verb/job/result.h"
#include "verb/job/review_tree.h"
#include "verb/job/task_workspace.h"
#include "verb/review/call.h"
#include "verb/worker/send.h"

const struct field call_fields[] = {
	JOB_FIELDS,
	{ "step", FIELD_STRING, true, "code fix resolve review collect probe" },
	{ "seat", FIELD_STRING, true },
	{ "binding", FIELD_OBJECT },
	{ "attempt", FIELD_COUNT },
	{ "sessionId", FIELD_STRING },
	{ "maxCost", FIELD_NUMBER },
	{ "paths", FIELD_STRINGS },
	{ "baseProof", FIELD_STRING },
	{ "restore", FIELD_FLAG },
	{ 0 },
};

static void
put_job_file(json_t *object, const char *key, const struct job *job, const char *name)
{
	auto_free char *file = job_file(job, name);

	put_string(object, key, file);
}

static json_t *
dispatch_request(const struct job *job, const char *folder)
{
	json_t *request = job_confinement(job, false);

	copy_members(request, job->request, "binding taskId attempt sessionId");
	/* The cap is rounded to millionths of a dollar, and a cap of zero would be refused. */
	if (get(job->request, "maxCost"))
		put_number(request, "maxCost", fmax(get_number(job->request, "maxCost", 0), 1e-6));
	put(request, "seatName", get(job->request, "seat"));
	put_string(request, "cwd", folder);
	put_flag(request, "once", true);
	put_job_file(request, "promptFile", job, "prompt");
	put_job_file(request, "stdoutFile", job, "stdout");
	put_job_file(request, "stderrFile", job, "stderr");
	return request;
}

static char *
blob_at(const struct job *job, const char *tree, const char *path)
{
	auto_free char *name = xformat("%s:%s", tree, path);
	struct status absent;

	return git_line(&job->store, WORDS("rev-parse", "-q", "--verify", name), &absent);
}

/*
 * Marks the receipt `unresolved` if a conflict is left in the tree.  Git cannot put conflict
 * markers in some files, such as binary ones, and leaves the branch's version instead.  Keeping
 * that version would drop the task's change, so it counts as unresolved too.  The task's file
 * `merge` lists the conflicted tree, followed by the paths that conflict.
 */
static bool
note_unresolved(const struct job *job, const char *tree, json_t *receipt, struct status *status)
{
	auto_free char *file = job_task_file(job, "merge");
	json_auto_t *marked = git_marked_paths(&job->store, job->base, tree, status);
	json_auto_t *merge = file_read_list(file);
	const char *conflicted_tree = json_string_value(json_array_get(merge, 0));

	for (size_t i = 1; i < json_array_size(merge); i++) {
		const char *path = json_string_value(json_array_get(merge, i));
		auto_free char *now = blob_at(job, tree, path);
		auto_free char *on_branch = blob_at(job, job->base, path);
		auto_free char *as_merged = blob_at(job, conflicted_tree, path);

		if (array_holds_string(marked, path) ||
		    (equal(now, on_branch) && equal(now, as_merged)))
			put_flag(receipt, "unresolved", true);
	}
	return marked;
}

static bool
inspect_workspace(const struct job *job, json_t *receipt, struct status *status)
{
	auto_workspace struct workspace workspace = { .lock = -1 };
	auto_snapshot struct snapshot snapshot = { 0 };
	json_auto_t *named = NULL;

	/* A call that was cut off before it had a workspace changed nothing. */
	if (!task_workspace_find(job, &workspace) && get_flag(receipt, "cutOff"))
		return true;
	if (!workspace.path || !workspace_has(&workspace, "ready") ||
	    !workspace_git_is_whole(&workspace)) {
		put_flag(receipt, "treeCorrupt", true);
		return true;
	}
	if (!personal_files_take_back(&workspace, status) ||
	    !task_workspace_note(job, &workspace, &snapshot, status))
		return false;
	put_string(receipt, "taskHead", snapshot.tree);
	named = ignored_to_name((struct ignored_files){ snapshot.ignored, snapshot.generated });
	if (json_array_size(named))
		put(receipt, "ignored", named);
	if (json_array_size(snapshot.foreign))
		put(receipt, "outOfScope", snapshot.foreign);
	return !member_is(job->request, "phase", "checkpoint") ||
	    note_unresolved(job, snapshot.tree, receipt, status);
}

static void
put_questions(json_t *answer, const struct job *job, const json_t *receipt)
{
	json_t *recovery = json_object(), *parking = json_object();

	copy_members(recovery, receipt, "exitCode failureClass treeCorrupt");
	copy_members(recovery, job->request, "attempts history costSpent");
	put_string(recovery, "onTree", job->tree);
	put_new(answer, "recovery", recovery);
	copy_members(parking, receipt, "exitCode resetAt");
	copy_members(parking, job->request, "parkCount");
	put_new(answer, "parking", parking);
}

static void
put_account(json_t *receipt, const struct job *job)
{
	auto_free char *file = job_file(job, "stdout");
	auto_buf struct buf message = { 0 };
	struct status absent;

	file_read_tail(file, MESSAGE_TAIL, &message, &absent);
	json_object_update_new(receipt, account_read(buf_string(&message), message.length));
}

/* `result` is NULL if the call was interrupted before it wrote a result. */
static json_t *
answer_for(const struct job *job, const json_t *result, struct status *status)
{
	json_t *receipt = result ? json_copy((json_t *)result)
				 : json_pack("{ss sb}", "outcome", "failed", "cutOff", true);
	json_auto_t *answer = json_pack("{so}", "receipt", receipt);
	bool exited_well = get_integer(result, "exitCode", -1) == 0;
	bool works = !member_is(job->request, "seat", "reviewer");

	json_object_del(receipt, "parkCount");
	if (result)
		put_job_file(receipt, "logFile", job, exited_well ? "stdout" : "stderr");
	if (works && exited_well)
		put_account(receipt, job);
	if (works && !inspect_workspace(job, receipt, status))
		return NULL;
	if (result && !get(receipt, "voided") && (!exited_well || get_flag(receipt, "treeCorrupt")))
		put_questions(answer, job, receipt);
	status->code = EXIT_YES;
	return json_incref(answer);
}

/* Takes ownership of the worker's receipt, which is NULL if the job failed. */
static json_t *
answer_for_worker(const struct job *job, json_t *receipt)
{
	json_t *answer = receipt ? json_pack("{so}", "receipt", receipt) : NULL;

	if (answer && !member_is(job->request, "step", "probe") && !get(receipt, "voided") &&
	    (get_integer(receipt, "exitCode", -1) != 0 || get_flag(receipt, "treeCorrupt")))
		put_questions(answer, job, receipt);
	return answer;
}

static json_t *
collect(const struct job *job, struct status *status)
{
	json_auto_t *result = result_read(job);
	json_t *from_worker = job_sent_receipt(job);

	return from_worker ? answer_for_worker(job, from_worker) : answer_for(job, result, status);
}

static json_t *
probe(const struct call *call, const struct job *job, struct status *status)
{
	json_auto_t *asked = dispatch_request(job, NULL), *result = NULL;
	json_t *receipt;

	put_string(asked, "seatName", "probe");
	put(asked, "promptFile", NULL);
	if (!(result = dispatch(call, asked, NULL, status)))
		return NULL;
	receipt = json_object();
	copy_members(receipt, result,
	    "outcome exitCode timedOut failureClass evidence resetAt costUsd tokens allowances seconds");
	put_job_file(receipt, "logFile", job, "stderr");
	status->code = EXIT_YES;
	return json_pack("{so}", "receipt", receipt);
}

json_t *
call_worker(const struct call *call, const json_t *request, struct status *status)
{
	auto_workspace struct workspace workspace = { .lock = -1 };
	json_auto_t *asked = NULL, *result = NULL;
	auto_job struct job job = { 0 };

	if (!job_init(&job, request, status))
		return NULL;
	if (member_is(request, "step", "probe"))
		return job_is_sent(&job) ? answer_for_worker(&job, job_send(&job, "probe", status))
					 : probe(call, &job, status);
	if (!job_needs(&job, "taskId baseHead taskHead", status))
		return NULL;
	if (member_is(request, "step", "collect"))
		return collect(&job, status);
	if (job_is_sent(&job))
		return answer_for_worker(&job, task_send_job(&job, "work", status));
	if (!task_workspace_open(&job, &workspace, status) ||
	    !personal_files_lend(&job, &workspace, status))
		return NULL;
	asked = dispatch_request(&job, workspace.path);
	result = dispatch(call, asked, NULL, status);
	return result && result_write(&job, result, status) ? answer_for(&job, result, status)
							    : NULL;
}

json_t *
call_reviewer(const struct call *call, const json_t *request, struct status *status)
{
	auto_workspace struct workspace workspace = { .lock = -1 };
	json_auto_t *asked = NULL, *result = NULL;
	auto_job struct job job = { 0 };
	auto_free char *tree = NULL;

	if (!job_init(&job, request, status) ||
	    !job_needs(&job, "taskId baseHead taskHead", status))
		return NULL;
	if (job_is_sent(&job))
		return answer_for_worker(&job, job_send(&job, "review", status));
	if (!(tree = tree_for_review(&job, status)) ||
	    !job_take_workspace(&job, &workspace, "review", status) ||
	    !workspace_make_ready(
		&job, &workspace, &(struct readying){ FOR_REVIEW, job.base, tree }, status))
		return NULL;
	asked = dispatch_request(&job, workspace.path);
	result = review_call_in(call, asked, workspace.git, status);
	return result && result_write(&job, result, status) ? answer_for(&job, result, status)
							    : NULL;
}
