#include "verb/job/trees.h"

#include <string.h>

#include "base/text.h"
#include "policy/manifest/scope.h"
#include "sys/data_file.h"
#include "sys/file.h"
#include "sys/git_tree.h"
#include "verb/job/job.h"

enum {
	MOST_CONFLICTS_NAMED = 20
};

const struct field trees_fields[] = {
	JOB_FIELDS,
	{ "ontoHead", FIELD_STRING },
	{ "ontoTree", FIELD_STRING },
	{ "movedTree", FIELD_STRING },
	{ "paths", FIELD_STRINGS },
	{ "sharedPaths", FIELD_STRINGS },
	{ "allowMarkers", FIELD_FLAG },
	{ 0 },
};

/* Takes ownership of the list.  A NULL list means that making it failed, and fails here too. */
static bool
write_list(const struct job *job, const char *name, json_t *list, struct status *status)
{
	auto_free char *file = job_file(job, name);
	json_auto_t *taken = list;

	return taken && file_write_list(file, taken, status);
}

json_t *
list_changes(const struct call *call, const json_t *request, struct status *status)
{
	auto_job struct job job = { 0 };
	json_auto_t *changes = NULL;
	const char *from, *to;
	bool seeks_markers = get(request, "ontoTree") && !get_flag(request, "allowMarkers");

	(void)call;
	if (!job_init(&job, request, status) || !job_needs(&job, "baseHead taskHead", status))
		return NULL;
	from = get_string_or(request, "ontoTree", job.base);
	to = get_string_or(request, "movedTree", job.tree);
	return (changes = git_changes(&job.store, from, to, status)) &&
		write_list(&job, "changed", paths_of_changes(changes, NULL), status) &&
		write_list(&job, "added", paths_of_changes(changes, "A"), status) &&
		write_list(&job, "marked",
		    seeks_markers ? git_marked_paths(&job.store, from, to, status) : json_array(),
		    status)
	    ? json_null()
	    : NULL;
}

/*
 * `attributes` is the file that asks for a union merge, or NULL.  A union merge needs the diff3
 * style, because in any other style git keeps only one copy of a line that both sides add.
 */
static int
merge_commits(const struct job *job, const char *attributes, const char *ahead, const char *own,
    struct buf *merged, struct status *status)
{
	auto_free char *setting =
	    xformat("core.attributesFile=%s", attributes ? attributes : "/dev/null");

	buf_resize(merged, 0);
	return git_call(&job->store,
	    (struct git_command){
		WORDS("-c", setting, "-c",
		    attributes ? "merge.conflictStyle=diff3" : "merge.conflictStyle=merge",
		    "merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ahead, own),
		.output = merged, .worst = 1 },
	    status);
}

static bool
only_adds_lines(const struct job *job, const char *tree, const char *path)
{
	struct status failure;
	auto_free char *counts = git_line(&job->store,
	    WORDS(
		"--literal-pathspecs", "diff-tree", "-r", "--numstat", job->base, tree, "--", path),
	    &failure);

	return counts && starts_with(counts + strspn(counts, "0123456789"), "\t0\t");
}

/* Whether every conflict is in a shared path, to which both sides only add lines. */
static bool
may_keep_both(const struct job *job, const struct buf *merged)
{
	json_auto_t *conflicts = split_nul_list(merged);

	json_array_remove(conflicts, 0);
	each_item (item, conflicts) {
		const char *path = json_string_value(item);
		bool is_shared = false;

		each_item (scope, get(job->request, "sharedPaths"))
			is_shared |= scope_holds(json_string_value(scope), path);
		if (!is_shared || !only_adds_lines(job, job->tree, path) ||
		    !only_adds_lines(job, get_string(job->request, "ontoTree"), path))
			return false;
	}
	return json_array_size(conflicts);
}

/* Git merges commits, not trees, so each tree is first committed on the task's base. */
static int
merge(const struct job *job, struct buf *merged, struct status *status)
{
	const char *onto = get_string(job->request, "ontoTree");
	auto_free char *ahead = git_line(
	    &job->store, WORDS("commit-tree", "-p", job->base, "-m", "Ahead", onto), status);
	auto_free char *own = ahead
	    ? git_line(&job->store, WORDS("commit-tree", "-p", job->base, "-m", "Own", job->tree),
		  status)
	    : NULL;
	auto_free char *attributes = job_file(job, "attributes");
	auto_buf struct buf union_for_all = { 0 };
	int conflicted = own ? merge_commits(job, NULL, ahead, own, merged, status) : -1;

	if (conflicted <= 0 || !may_keep_both(job, merged))
		return conflicted;
	buf_puts(&union_for_all, "* merge=union\n");
	return file_write(attributes, &union_for_all, status)
	    ? merge_commits(job, attributes, ahead, own, merged, status)
	    : -1;
}

/* If a task ahead in the queue renamed a file, the merge may move an edit out of the scope. */
static json_t *
carried_out_of_scope(const struct job *job, const char *moved, struct status *status)
{
	json_auto_t *changes =
	    git_changes(&job->store, get_string(job->request, "ontoTree"), moved, status);

	return job_escapes(job, changes, NULL, status);
}

static json_t *
conflict_receipt(const char *moved, const char *what, const json_t *paths)
{
	auto_buf struct buf reason = { 0 };

	buf_puts(&reason, what);
	for (size_t i = 0; i < json_array_size(paths) && i < MOST_CONFLICTS_NAMED; i++)
		buf_printf(&reason, " %s", json_string_value(json_array_get(paths, i)));
	return json_pack("{ss ss ss so}", "outcome", "failed", "movedTree", moved, "failureClass",
	    "conflict", "reason", string_from_buf(&reason));
}

json_t *
stack_change(const struct call *call, const json_t *request, struct status *status)
{
	auto_free char *file = NULL, *held = NULL;
	auto_buf struct buf merged = { 0 };
	json_auto_t *in_the_way = NULL;
	auto_job struct job job = { 0 };
	int conflicted;

	(void)call;
	if (!job_init(&job, request, status) ||
	    !job_needs(&job, "taskId baseHead taskHead ontoHead ontoTree paths", status) ||
	    (conflicted = merge(&job, &merged, status)) < 0)
		return NULL;
	if (!merged.length)
		return broken(status, "git merge-tree gave no tree");
	file = job_task_file(&job, "merge");
	if (!file_write(file, &merged, status) ||
	    !(held = job_hold(&job, get_string(request, "ontoHead"), merged.data, NULL, status)) ||
	    !(in_the_way = conflicted ? split_nul_list(&merged)
				      : carried_out_of_scope(&job, merged.data, status)))
		return NULL;
	if (conflicted)
		json_array_remove(in_the_way, 0);
	else if (!json_array_size(in_the_way))
		return json_pack("{ss ss}", "outcome", "passed", "movedTree", merged.data);
	status->code = EXIT_NO;
	return conflict_receipt(merged.data,
	    conflicted ? "conflict with the branch:"
		       : "on the branch it changes, out of its scope:",
	    in_the_way);
}
