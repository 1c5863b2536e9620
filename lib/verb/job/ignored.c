#include "verb/job/ignored.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "policy/workspace/unlanded.h"
#include "sys/data_file.h"
#include "sys/folder.h"
#include "sys/stamps.h"
#include "sys/workspace/inventory.h"

static json_t *
as_set(const json_t *list)
{
	json_t *set = json_object();

	each_item (item, list)
		put_flag(set, json_string_value(item), true);
	return set;
}

static json_t *
files_without(const json_t *files, const json_t *list)
{
	json_auto_t *set = as_set(list);
	json_t *rest = json_array();

	each_item (file, files)
		if (!get(set, json_string_value(file)))
			json_array_append(rest, file);
	return rest;
}

static json_t *
new_files(const struct workspace *workspace)
{
	auto_inventory struct inventory inventory = { 0 };
	json_auto_t *stamps = NULL;
	json_t *files = json_array();

	inventory_read(&inventory, workspace);
	stamps = inventory_additions(&inventory, workspace);
	each_member (path, stamp, stamps)
		if (S_ISREG(stamp_mode(json_string_value(stamp))) ||
		    S_ISLNK(stamp_mode(json_string_value(stamp))))
			push_string(files, path);
	return files;
}

/*
 * Returns the set of paths in the agent's index, or NULL if that cannot be read.  Git reads the
 * index with our settings, and nothing else from the agent's .git.
 */
static json_t *
added_by_agent(const struct workspace *workspace)
{
	auto_free char *index = workspace_path(workspace, ".git/index");
	struct git git = { workspace->path, workspace->git_dir, index };
	struct stat info;

	return lstat(index, &info) == 0 && S_ISREG(info.st_mode)
	    ? git_paths(&git, WORDS("ls-files", "-z", "--cached"), NULL)
	    : NULL;
}

static bool
update_index(
    const struct workspace *workspace, const char *how, const json_t *paths, struct status *status)
{
	auto_buf struct buf input = { 0 };

	add_nul_list(&input, paths);
	return !input.length ||
	    git_call(&workspace->git,
		(struct git_command){
		    WORDS("update-index", how, "--replace", "-z", "--stdin"), .input = &input },
		status) == 0;
}

bool
ignored_index_was_used(const struct workspace *workspace)
{
	auto_free char *theirs = workspace_path(workspace, ".git/index");
	struct stat a, b;

	return stat(theirs, &a) == 0 && stat(workspace->index, &b) == 0 && a.st_size != b.st_size;
}

bool
ignored_untrack(const struct workspace *workspace, struct status *status)
{
	json_auto_t *ours = git_list(&workspace->git,
	    (struct git_command){
		WORDS("ls-files", "-z", "--cached", "--ignored", "--exclude-standard") },
	    status);
	json_auto_t *theirs = json_array_size(ours) ? added_by_agent(workspace) : NULL;
	json_auto_t *gone = json_array();

	each_item (path, ours)
		if (theirs && !get(theirs, json_string_value(path)))
			json_array_append(gone, path);
	return ours && update_index(workspace, "--force-remove", gone, status);
}

/*
 * We hide a folder that setup or the gate fills, but the agent may have put real work in it.  So a
 * folder stays in the `generated` list only if the project itself ignores the new files in it.
 */
static bool
doubt_generated_folders(struct snapshot *snapshot, const struct job *job,
    const struct workspace *workspace, struct status *status)
{
	auto_free char *file = workspace_file(workspace, "generated");
	json_auto_t *paths = json_object(), *visible = NULL, *sure = json_array();
	struct git by_project = workspace->git;

	each_item (path, snapshot->ignored)
		if (is_generated(snapshot->generated, json_string_value(path)))
			put_flag(paths, json_string_value(path), true);
	by_project.excludes = get_string(job->site, "globalIgnore");
	visible = git_visible(&by_project, paths);
	if (!json_object_size(visible))
		return true;
	each_item (item, snapshot->generated) {
		const char *made = json_string_value(item);
		auto_free char *of_worktree = xformat("%s/%s.git", workspace->path, made);
		bool holds_work = false;

		each_member (path, value,
		    ends_with(made, "/") && access(of_worktree, F_OK) != 0 ? visible : NULL)
			holds_work = holds_work || starts_with(path, made);
		if (!holds_work)
			json_array_append(sure, item);
	}
	json_array_clear(snapshot->generated);
	json_array_extend(snapshot->generated, sure);
	return file_write_list(file, sure, status);
}

bool
ignored_sort_out(struct snapshot *snapshot, const struct job *job,
    const struct workspace *workspace, const json_t *untracked, struct status *status)
{
	json_auto_t *written = new_files(workspace), *left = files_without(written, untracked);
	json_auto_t *tracked = NULL, *ignored = NULL, *added = NULL, *landing = NULL;

	if (!json_array_size(left))
		return true;
	if (!(tracked = git_list(&workspace->git,
		  (struct git_command){ WORDS("ls-files", "-z", "--cached") }, status)))
		return false;
	ignored = files_without(left, tracked);
	added = json_array_size(ignored) ? added_by_agent(workspace) : NULL;
	landing = ignored_that_land((struct ignored_files){ ignored }, get(job->request, "paths"),
	    added, get(job->site, "copy"));
	json_decref(snapshot->ignored);
	snapshot->ignored = files_without(ignored, landing);
	return update_index(workspace, "--add", landing, status) &&
	    doubt_generated_folders(snapshot, job, workspace, status);
}

/* A task may give up a workspace more than once, and each time gets a new folder. */
static char *
folder_for_ignored(const struct job *job)
{
	const char *state = get_string(job->site, "state"),
		   *task = get_string(job->request, "taskId");
	char *folder = xformat("%s/ignored/%s", state, task);

	for (int number = 2; access(folder, F_OK) == 0; number++) {
		free(folder);
		folder = xformat("%s/ignored/%s.%d", state, task, number);
	}
	return folder;
}

/*
 * Keeps the history of the agent's .git.  Its configuration and hooks are left behind, so that a
 * person can safely run git on what is kept.
 */
static bool
keep_own_commits(const struct workspace *workspace, const char *folder, struct status *status)
{
	auto_free char *logs = workspace_path(workspace, ".git/logs"),
		       *objects = workspace_path(workspace, ".git/objects");
	json_auto_t *stored = folder_names(objects);

	if (access(logs, F_OK) != 0 || json_array_size(stored) < 2)
		return true;
	for (const char *names = "HEAD objects refs packed-refs logs"; *names;) {
		auto_free char *name = next_word(&names),
			       *from = xformat("%s/.git/%s", workspace->path, name);
		auto_free char *to = xformat("%s/agent.git/%s", folder, name);

		if (access(from, F_OK) == 0 && !move_tree(from, to, status))
			return false;
	}
	return true;
}

bool
ignored_keep(const struct snapshot *snapshot, const struct job *job,
    const struct workspace *workspace, struct status *status)
{
	auto_free char *folder = folder_for_ignored(job);
	off_t room = MOST_GENERATED_BYTES;

	each_item (item, snapshot->ignored) {
		const char *path = json_string_value(item);
		auto_free char *from = workspace_path(workspace, path),
			       *to = xformat("%s/%s", folder, path);
		struct stat info;

		if (lstat(from, &info) != 0)
			continue;
		if (is_generated(snapshot->generated, path)) {
			if (info.st_size > room)
				continue;
			room -= info.st_size;
		}
		if (!move_tree(from, to, status))
			return false;
	}
	return keep_own_commits(workspace, folder, status);
}
