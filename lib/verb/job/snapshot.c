#include "verb/job/snapshot.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "policy/workspace/unlanded.h"
#include "sys/data_file.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/stamps.h"
#include "sys/workspace/inventory.h"
#include "sys/workspace/submodules.h"
#include "verb/job/ignored.h"
#include "verb/job/ready.h"

static bool
exclude_in_submodule(void *context, const struct submodule *module, struct status *status)
{
	json_auto_t *made = submodule_edits(module, status);

	(void)context;
	return made && workspace_exclude(&module->workspace, NULL, made, status);
}

bool
snapshot_prepare(const struct job *job, const struct workspace *workspace, struct status *status)
{
	auto_free char *of_gate =
	    job_proof_file(job, get_string_or(job->request, "baseProof", ""), "generated");
	auto_free char *file = workspace_file(workspace, "generated"),
		       *made_file = workspace_file(workspace, "made");
	json_auto_t *made = stamps_read(made_file), *by_gate = file_read_list(of_gate);
	json_auto_t *generated = summary_of_stamps(made);

	json_array_extend(generated, by_gate);
	return file_write_list(file, generated, status) &&
	    workspace_exclude(
		workspace, get_string(job->site, "globalIgnore"), generated, status) &&
	    submodules_visit(workspace, exclude_in_submodule, NULL, status);
}

/* The state of a snapshot while it is being taken. */
struct taking {
	struct snapshot *snapshot;
	struct buf pathspecs;
};

static void
leave_out(struct taking *taking, const char *path)
{
	buf_printf(&taking->pathspecs, ":(exclude,literal)%s", path);
	buf_putc(&taking->pathspecs, '\0');
}

static bool
note_submodule(void *context, const struct submodule *module, struct status *status)
{
	struct taking *taking = context;
	json_auto_t *edits = submodule_edits(module, status);

	leave_out(taking, module->path);
	each_item (edit, edits) {
		auto_free char *path = xformat("%s/%s", module->path, json_string_value(edit));

		push_string(taking->snapshot->foreign, path);
		/*
		 * The removal of a submodule cannot land, so the edit to .gitmodules must not
		 * either.
		 */
		if (equal(json_string_value(edit), "."))
			push_string(taking->snapshot->foreign, ".gitmodules");
	}
	return edits;
}

/* An agent may add a work tree for its own use, as Claude Code does under .claude/worktrees. */
static bool
is_own_worktree(const struct workspace *workspace, const char *folder)
{
	auto_free char *file = xformat("%s/%s.git", workspace->path, folder);
	auto_free char *expected = xformat("gitdir: %s/.git/worktrees/", workspace->path);
	auto_buf struct buf text = { 0 };
	struct status ignored;
	struct stat info;

	return lstat(file, &info) == 0 && S_ISREG(info.st_mode) &&
	    file_read(file, REQUEST_LIMIT, &text, &ignored) &&
	    starts_with(buf_string(&text), expected);
}

/* Git lists untracked files one by one, so a name that ends in a slash is a nested repository. */
static void
note_repositories(struct taking *taking, const struct workspace *workspace, const json_t *untracked)
{
	each_item (item, untracked) {
		const char *path = json_string_value(item);

		if (!ends_with(path, "/"))
			continue;
		leave_out(taking, path);
		if (is_own_worktree(workspace, path))
			json_array_append(taking->snapshot->generated, item);
		else
			json_array_append_new(taking->snapshot->foreign,
			    json_stringn_nocheck(path, strlen(path) - 1));
	}
}

/* A path that git refuses to track, such as .GIT, is treated as if it were ignored. */
static bool
add_all(const struct workspace *workspace, const struct buf *pathspecs, struct status *status)
{
	struct git_command add = { WORDS("add", "-A", "--ignore-errors", "--pathspec-from-file=-",
				       "--pathspec-file-nul"),
		.input = pathspecs };
	struct status first_try;

	if (git_call(&workspace->git, add, &first_try) == 0)
		return true;
	make_tree_readable(workspace->path);
	if (git_call(&workspace->git, add, &first_try) == 0 ||
	    strstr(first_try.message, "invalid path"))
		return true;
	*status = first_try;
	return false;
}

/*
 * Stores the snapshot for snapshot_recall().  The digest comes last, so a truncated file never
 * matches the workspace.
 */
static bool
remember(const struct snapshot *snapshot, const struct workspace *workspace, const char *digest,
    struct status *status)
{
	auto_free char *file = workspace_file(workspace, "snapshot");
	json_auto_t *list = json_copy(snapshot->ignored);

	push_string(list, snapshot->tree);
	push_string(list, digest);
	return file_write_list(file, list, status);
}

static bool
pop_if_equal(json_t *list, const char *expected)
{
	size_t last = json_array_size(list) - 1;

	return equal(json_string_value(json_array_get(list, last)), expected) &&
	    !json_array_remove(list, last);
}

bool
snapshot_recall(struct snapshot *snapshot, const char *tree, const struct workspace *workspace)
{
	auto_free char *file = workspace_file(workspace, "snapshot"),
		       *generated = workspace_file(workspace, "generated");
	json_auto_t *list = file_read_list(file);
	struct digest now = inventory_digest(workspace);

	if (!pop_if_equal(list, now.hex) || !pop_if_equal(list, tree))
		return false;
	*snapshot = (struct snapshot){ xstrdup(tree), json_array(), json_incref(list),
		file_read_list(generated) };
	return true;
}

bool
snapshot_take(struct snapshot *snapshot, const struct job *job, const struct workspace *workspace,
    struct status *status)
{
	auto_free char *generated = workspace_file(workspace, "generated");
	json_auto_t *untracked = NULL;
	struct digest before = inventory_digest(workspace);
	struct taking taking = { snapshot };
	bool has_used_index = ignored_index_was_used(workspace), is_added;

	snapshot_release(snapshot);
	*snapshot =
	    (struct snapshot){ NULL, json_array(), json_array(), file_read_list(generated) };
	if (!workspace_remove(workspace, "index.lock", status) ||
	    !(untracked = git_list(&workspace->git,
		  (struct git_command){ WORDS("ls-files", "-z", "--others", "--exclude-standard") },
		  status)))
		return false;
	buf_add(&taking.pathspecs, ".", sizeof("."));
	note_repositories(&taking, workspace, untracked);
	/* A `copy` file is never work, even if the task stopped .gitignore from ignoring it. */
	each_item (path, untracked)
		if (is_copy(get(job->site, "copy"), json_string_value(path)))
			leave_out(&taking, json_string_value(path));
	is_added = submodules_visit(workspace, note_submodule, &taking, status) &&
	    add_all(workspace, &taking.pathspecs, status);
	buf_release(&taking.pathspecs);
	if (!is_added ||
	    (!json_array_size(snapshot->foreign) &&
		!((!has_used_index || ignored_untrack(workspace, status)) &&
		    ignored_sort_out(snapshot, job, workspace, untracked, status))))
		return false;
	return (snapshot->tree = git_line(&workspace->git, WORDS("write-tree"), status)) &&
	    (json_array_size(snapshot->foreign) ||
		remember(snapshot, workspace, before.hex, status));
}

char *
snapshot_hold(const struct job *job, const char *tree, struct status *status)
{
	auto_free char *name = xformat("saved-%.12s", tree);
	auto_free char *commit = job_hold(job, job->base, tree, name, status);

	return commit ? job_ref(job, name) : NULL;
}

/* Saves the files of an edited submodule in the outer repository, and then resets it. */
static bool
put_back_submodule(void *context, const struct submodule *module, struct status *status)
{
	const struct job *job = context;
	json_auto_t *edits = submodule_edits(module, status);
	auto_free char *index = workspace_file(&module->workspace, "draft"), *tree = NULL,
		       *ref = NULL;
	struct git draft = { module->workspace.path, job->store.git_dir, index };

	if (!json_array_size(edits))
		return edits;
	if (access(draft.folder, F_OK) == 0 &&
	    !(workspace_remove(&module->workspace, "draft draft.lock", status) &&
		git_do(&draft, WORDS("add", "-A"), status) &&
		(tree = git_line(&draft, WORDS("write-tree"), status)) &&
		(ref = snapshot_hold(job, tree, status))))
		return false;
	return submodule_build(module, status);
}

static bool
take_out_history(const struct job *job, const struct workspace *workspace, const char *path,
    struct status *status)
{
	auto_free char *from = xformat("%s/%s/.git", workspace->path, path);
	auto_free char *kept = job_file(job, "nested.XXXXXX"), *to = NULL;

	if (!mkdtemp(kept))
		return broken_errno(status, "cannot make %s", kept);
	to = xformat("%s/git", kept);
	return move_tree(from, to, status);
}

bool
snapshot_save(struct snapshot *snapshot, const struct job *job, const struct workspace *workspace,
    char **saved_ref, struct status *status)
{
	if (!submodules_visit(workspace, put_back_submodule, (void *)job, status))
		return false;
	do {
		each_item (path, snapshot->foreign)
			if (!take_out_history(job, workspace, json_string_value(path), status))
				return false;
		if (!snapshot_take(snapshot, job, workspace, status))
			return false;
	} while (json_array_size(snapshot->foreign));
	return equal(snapshot->tree, job->tree) ||
	    (*saved_ref = snapshot_hold(job, snapshot->tree, status));
}

void
snapshot_release(struct snapshot *snapshot)
{
	free(snapshot->tree);
	json_decref(snapshot->foreign);
	json_decref(snapshot->ignored);
	json_decref(snapshot->generated);
	*snapshot = (struct snapshot){ 0 };
}
