#include "verb/job/task_workspace.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/git_tree.h"
#include "verb/job/ignored.h"
#include "verb/job/ready.h"
#include "verb/worker/send.h"

const struct field workspace_fields[] = {
	JOB_FIELDS,
	{ "step", FIELD_STRING, true,
	    "prepare scope repair rollback move quarantine look vacate warm" },
	{ "paths", FIELD_STRINGS },
	{ "sharedPaths", FIELD_STRINGS },
	{ "foreignPaths", FIELD_STRINGS },
	{ "baseProof", FIELD_STRING },
	{ "restore", FIELD_FLAG },
	{ "ontoHead", FIELD_STRING },
	{ "movedTree", FIELD_STRING },
	{ "pool", FIELD_STRING, .choices = "agent proof" },
	{ "number", FIELD_COUNT },
	{ 0 },
};

bool
task_workspace_find(const struct job *job, struct workspace *workspace)
{
	auto_free char *link = job_task_file(job, "workspace");

	return pool_find_lent(workspace, link, get_string(job->site, "gitDir")) &&
	    access(workspace->path, F_OK) == 0 && workspace_has(workspace, "index");
}

static bool
is_whole(const struct workspace *workspace)
{
	return workspace_has(workspace, "ready") && workspace_git_is_whole(workspace);
}

/* Saves everything in the task's workspace, and returns the workspace to the pool. */
static bool
vacate(const struct job *job, char **saved_ref, struct status *status)
{
	auto_free char *link = job_task_file(job, "workspace");
	auto_workspace struct workspace workspace = { .lock = -1 };
	auto_snapshot struct snapshot snapshot = { 0 };

	if (task_workspace_find(job, &workspace) && job->tree &&
	    !((snapshot_recall(&snapshot, job->tree, &workspace) ||
		  snapshot_save(&snapshot, job, &workspace, saved_ref, status)) &&
		ignored_keep(&snapshot, job, &workspace, status)))
		return false;
	return !workspace.path || pool_give_back(&workspace, link, status);
}

/* A failed setup is not an error here, since the agent may fix it.  The proof runs setup again. */
static bool
borrow(const struct job *job, struct workspace *workspace, struct status *status)
{
	auto_free char *link = job_task_file(job, "workspace"), *ready = NULL;
	json_auto_t *confinement = job_confinement(job, true);
	struct readying readying = { FOR_AGENT, job->base, job->tree, confinement };
	bool is_ready = job_take_workspace(job, workspace, "agent", status) &&
	    workspace_make_ready(job, workspace, &readying, status);

	json_decref(readying.failed_setup);
	if (!is_ready)
		return false;
	ready = workspace_file(workspace, "ready");
	return snapshot_prepare(job, workspace, status) && file_write_text(ready, "", status) &&
	    pool_lend(workspace, link, status);
}

bool
task_workspace_open(const struct job *job, struct workspace *workspace, struct status *status)
{
	auto_snapshot struct snapshot snapshot = { 0 };
	auto_free char *saved_ref = NULL;

	if (!job_needs(job, "taskId baseHead taskHead", status))
		return false;
	if (!task_workspace_find(job, workspace) || !is_whole(workspace)) {
		workspace_release(workspace);
		return vacate(job, &saved_ref, status) && borrow(job, workspace, status);
	}
	return !get_flag(job->request, "restore") ||
	    (snapshot_save(&snapshot, job, workspace, &saved_ref, status) &&
		workspace_check_out(workspace, job->tree, status));
}

json_t *
task_send_job(const struct job *job, const char *kind, struct status *status)
{
	auto_free char *saved_ref = NULL;

	return vacate(job, &saved_ref, status) ? job_send(job, kind, status) : NULL;
}

static bool
keep_as_work(const struct job *job, const char *parent, const char *tree, struct status *status)
{
	auto_free char *commit = job_hold(job, parent, tree, "work", status);

	return commit;
}

bool
task_workspace_note(const struct job *job, const struct workspace *workspace,
    struct snapshot *snapshot, struct status *status)
{
	return snapshot_take(snapshot, job, workspace, status) &&
	    (equal(snapshot->tree, job->tree) ||
		keep_as_work(job, job->base, snapshot->tree, status));
}

static void
put_link(json_t *receipt, const struct job *job)
{
	auto_free char *link = job_task_file(job, "workspace");

	put_string(receipt, "workspace", link);
}

static bool
step_prepare(struct job *job, json_t *receipt, struct status *status)
{
	auto_free char *branch = xformat("refs/heads/tc/%s", get_string(job->site, "runId"));
	auto_free char *line = git_line(
	    &job->store, WORDS("for-each-ref", "--format=%(objectname) %(tree)", branch), status);
	const char *words = line ? line : "";
	auto_free char *head = next_word(&words), *tree = next_word(&words), *saved_ref = NULL;
	auto_workspace struct workspace workspace = { .lock = -1 };

	if (!tree)
		return line && bad_input(status, "%s is gone: put it back", branch);
	if (!vacate(job, &saved_ref, status))
		return false;
	json_object_update_new(receipt,
	    json_pack("{ss ss ss ss ss}", "baseHead", head, "baseTree", tree, "taskHead", tree,
		"branchHead", head, "branchTree", tree));
	if (job_is_sent(job))
		return true;
	put_link(receipt, job);
	job->base = get_string(receipt, "baseHead");
	job->tree = get_string(receipt, "taskHead");
	return borrow(job, &workspace, status);
}

/* Saves the whole workspace, and then undoes the changes that are outside the task's scope. */
static bool
step_scope(struct job *job, json_t *receipt, struct status *status)
{
	json_auto_t *changes = git_changes(&job->store, job->base, job->tree, status),
		    *escapes = NULL;
	auto_workspace struct workspace workspace = { .lock = -1 };
	auto_snapshot struct snapshot before = { 0 }, saved = { 0 };
	auto_free char *saved_ref = NULL, *kept = NULL;

	if (!changes || !task_workspace_open(job, &workspace, status) ||
	    !snapshot_take(&before, job, &workspace, status) ||
	    !(escapes = job_escapes(job, changes, before.foreign, status)))
		return false;
	/* A person may have removed a nested repository since the call that made it. */
	json_array_extend(
	    escapes, json_array_size(escapes) ? NULL : get(job->request, "foreignPaths"));
	if (!snapshot_save(&saved, job, &workspace, &saved_ref, status) ||
	    (!saved_ref && !(saved_ref = snapshot_hold(job, job->tree, status))) ||
	    !(kept = job_mixed_tree(job, job->tree, job->base, escapes, status)) ||
	    !keep_as_work(job, job->base, kept, status))
		return false;
	json_object_update_new(receipt,
	    json_pack("{ss ss sO ss ss}", "outcome", "failed", "failureClass", "scope",
		"outOfScope", escapes, "savedRef", saved_ref, "taskHead", kept));
	return workspace_check_out(&workspace, kept, status);
}

/*
 * Runs the plan's repair command, whose edits become part of the task's work.  If the plan has
 * none, this rung of the ladder consists only of the proof that follows, with a fresh setup.
 */
static bool
step_repair(struct job *job, json_t *receipt, struct status *status)
{
	json_auto_t *confinement = job_confinement(job, false), *result = NULL;
	auto_workspace struct workspace workspace = { .lock = -1 };
	auto_snapshot struct snapshot snapshot = { 0 };

	if (says_nothing(get_string(job->site, "repair")))
		return true;
	if (job_is_sent(job))
		return (result = task_send_job(job, "repair", status)) &&
		    !json_object_update(receipt, result);
	if (!task_workspace_open(job, &workspace, status) ||
	    !(result = workspace_run(job, &workspace, confinement, "repair", NULL, status)) ||
	    !task_workspace_note(job, &workspace, &snapshot, status))
		return false;
	put_string(receipt, "outcome", get_integer(result, "exitCode", 1) ? "failed" : "passed");
	copy_members(receipt, result, "exitCode");
	put_string(receipt, "taskHead", snapshot.tree);
	return true;
}

/* The task's next job that needs a workspace will get a new one, at the task's tree. */
static bool
step_vacate(struct job *job, json_t *receipt, struct status *status)
{
	auto_free char *saved_ref = NULL;

	if (!vacate(job, &saved_ref, status))
		return false;
	put_string(receipt, "savedRef", saved_ref);
	return true;
}

/* Moves the task onto the branch's head.  Its tree keeps any conflict markers, for the resolver. */
static bool
step_move(struct job *job, json_t *receipt, struct status *status)
{
	const char *onto = get_string_or(job->request, "ontoHead", ""),
		   *moved = get_string(job->request, "movedTree");
	auto_free char *name = xformat("%s^{tree}", onto), *onto_tree = NULL, *before = NULL;

	if (!job_needs(job, "ontoHead movedTree", status) || !step_vacate(job, receipt, status) ||
	    !(before = snapshot_hold(job, job->tree, status)) ||
	    !(onto_tree = git_line(&job->store, WORDS("rev-parse", name), status)))
		return false;
	json_object_update_new(receipt,
	    json_pack("{ss ss ss ss}", "baseHead", onto, "baseTree", onto_tree, "taskHead", moved,
		"savedRef", before));
	return keep_as_work(job, onto, moved, status);
}

static bool
step_quarantine(struct job *job, json_t *receipt, struct status *status)
{
	auto_workspace struct workspace workspace = { .lock = -1 };
	auto_free char *ref = job_ref(job, "work");

	json_object_clear(receipt);
	if (!job->base)
		return true;
	put_string(receipt, "workRef", ref);
	put_link(receipt, job);
	return keep_as_work(job, job->base, job->tree, status) &&
	    task_workspace_open(job, &workspace, status);
}

/* A person may have edited the workspace while the task was idle. */
static bool
step_look(struct job *job, json_t *receipt, struct status *status)
{
	auto_workspace struct workspace workspace = { .lock = -1 };
	auto_snapshot struct snapshot snapshot = { 0 };

	if (!job->tree || !task_workspace_find(job, &workspace) || !is_whole(&workspace))
		return true;
	if (!task_workspace_note(job, &workspace, &snapshot, status))
		return false;
	put_string(receipt, "workspaceTree", snapshot.tree);
	return true;
}

static bool
step_warm(struct job *job, json_t *receipt, struct status *status)
{
	bool for_proof = member_is(job->request, "pool", "proof");
	json_auto_t *confinement = job_confinement(job, true);
	struct readying readying = { for_proof ? FOR_PROOF : FOR_AGENT, job->base, job->tree,
		confinement };
	auto_workspace struct workspace workspace = { .lock = -1 };
	bool is_ready = job_needs(job, "pool", status) &&
	    job_take_workspace(job, &workspace, get_string(job->request, "pool"), status) &&
	    workspace_make_ready(job, &workspace, &readying, status);

	put_string(receipt, "outcome", readying.failed_setup ? "failed" : "passed");
	json_decref(readying.failed_setup);
	return is_ready;
}

static const struct {
	const char *steps;
	const char *needs;
	bool (*take)(struct job *, json_t *receipt, struct status *);
} steps[] = {
	{ "prepare", "taskId", step_prepare },
	{ "scope", "taskId baseHead taskHead paths", step_scope },
	{ "repair", "taskId baseHead taskHead", step_repair },
	{ "rollback vacate", "taskId baseHead taskHead", step_vacate },
	{ "move", "taskId baseHead taskHead", step_move },
	{ "quarantine", "taskId", step_quarantine },
	{ "look", "taskId", step_look },
	{ "warm", "baseHead taskHead", step_warm },
};

json_t *
workspace_step(const struct call *call, const json_t *request, struct status *status)
{
	json_auto_t *receipt = json_pack("{ss}", "outcome", "passed");
	auto_job struct job job = { 0 };
	size_t row = 0;

	(void)call;
	while (row + 1 < COUNT(steps) && !among(get_string(request, "step"), steps[row].steps))
		row++;
	return job_init(&job, request, status) && job_needs(&job, steps[row].needs, status) &&
		steps[row].take(&job, receipt, status)
	    ? json_incref(receipt)
	    : NULL;
}
