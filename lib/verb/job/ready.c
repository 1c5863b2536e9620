#include "verb/job/ready.h"

#include <string.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/text.h"
#include "policy/manifest/leftovers.h"
#include "policy/path_kind.h"
#include "policy/workspace/reuse.h"
#include "sys/data_file.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/git_tree.h"
#include "sys/sandbox/lookups.h"
#include "sys/stamps.h"
#include "sys/workspace/inventory.h"
#include "sys/workspace/submodules.h"
#include "verb/job/site.h"
#include "verb/review/gate.h"
#include "verb/worker/send.h"

json_t *
workspace_run(const struct job *job, const struct workspace *workspace, const json_t *confinement,
    const char *name, struct observer *observer, struct status *status)
{
	json_auto_t *request = json_copy((json_t *)confinement), *answer = NULL;
	auto_free char *logs = job_file(job, name);

	copy_members(request, job->site, "writable");
	put_string(request, "name", name);
	put(request, "cmd", get(job->site, name));
	put_string(request, "outputDir", logs);
	answer = gate_run_in(
	    request, (struct gate_setting){ workspace->git, GATE_KEEPS_ALL, observer }, status);
	if (answer)
		status->code = EXIT_YES;
	return json_incref(get_path(answer, "checks.0"));
}

bool
workspace_undo_edits(const struct workspace *workspace, struct status *status)
{
	return git_do(&workspace->git, WORDS("checkout-index", "-a", "-f", "-u"), status);
}

static json_t *
summary_of(const json_t *stamps, bool of_any_folder)
{
	json_auto_t *request = json_pack("{s[] s[]}", "folders", "files"), *answer = NULL;
	struct status ignored;

	each_member (path, stamp, stamps) {
		auto_free char *parent = path_parent(path), *folder = xformat("%s/", path);
		auto_free char *above = xformat("%s/", parent);

		if (!S_ISDIR(stamp_mode(json_string_value(stamp))))
			push_string(get(request, "files"), path);
		else if (of_any_folder ? !get(stamps, parent)
				       : is_tool_folder(folder) && !is_tool_folder(above))
			push_string(get(request, "folders"), folder);
	}
	answer = leftovers_decide(request, &ignored);
	return json_incref(get(answer, "exclude"));
}

json_t *
summary_of_stamps(const json_t *stamps)
{
	return summary_of(stamps, true);
}

json_t *
summary_of_gate_stamps(const json_t *stamps)
{
	return summary_of(stamps, false);
}

/*
 * The note records which command and tree the last setup ran with.  It is removed while the
 * workspace is being changed, so a workspace that a crash left half made is never reused.
 */
static json_t *
read_setup_note(const struct workspace *workspace)
{
	auto_free char *file = workspace_file(workspace, "setup.json");
	struct status ignored;

	return file_read_json(file, &ignored);
}

static bool
write_setup_note(
    const struct workspace *workspace, json_t *note, const char *tree, struct status *status)
{
	auto_free char *file = workspace_file(workspace, "setup.json");

	put_string(note, "tree", tree);
	return file_write_json(file, note, status);
}

static json_t *
read_set(const struct workspace *workspace, const char *name)
{
	auto_free char *file = workspace_file(workspace, name);

	return stamps_read(file);
}

static bool
write_set(
    const struct workspace *workspace, const char *name, const json_t *set, struct status *status)
{
	auto_free char *file = workspace_file(workspace, name);
	json_auto_t *marked = json_object();

	each_member (path, value, set)
		put_string(marked, path, "seen");
	return stamps_write(file, marked, status);
}

json_t *
workspace_setup_opened(const struct workspace *workspace)
{
	return read_set(workspace, "opened");
}

static bool
setup_holds_for(
    const struct job *job, const struct workspace *workspace, const json_t *note, const char *tree)
{
	json_auto_t *looked_up = read_set(workspace, "looked-up"),
		    *listed = read_set(workspace, "listed");
	struct status ignored;
	json_auto_t *changes =
	    git_changes(&job->store, get_string_or(note, "tree", ""), tree, &ignored);

	return changes && looked_up && listed &&
	    setup_can_be_reused((struct setup_inputs){ looked_up, listed, get(job->site, "copy"),
				    get_flag(note, "seenWhole") },
		changes);
}

/* The workspace is still empty, so no symbolic link of the tree can redirect a copy. */
static bool
copy_from_checkout(const struct job *job, const struct workspace *workspace, struct status *status)
{
	each_item (copy, get(job->site, "copy")) {
		auto_free char *from =
		    xformat("%s/%s", get_string(job->site, "repo"), json_string_value(copy));
		auto_free char *to = workspace_path(workspace, json_string_value(copy));

		if (access(from, F_OK) == 0 && access(to, F_OK) != 0 &&
		    !copy_tree(from, to, status))
			return false;
	}
	return true;
}

/*
 * Handles a setup that edited tracked files.  A proof keeps the edits, as a fresh clone would, but
 * its setup cannot be reused, because the next checkout would undo them.  For an agent the edits
 * are undone, so that they do not become part of its work.
 */
static bool
settle_setup_edits(
    const struct workspace *workspace, struct readying *readying, struct status *status)
{
	json_auto_t *edited = git_list(
	    &workspace->git, (struct git_command){ WORDS("ls-files", "-z", "--modified") }, status);

	if (!json_array_size(edited))
		return edited;
	readying->cold = readying->cold || readying->purpose == FOR_PROOF;
	return readying->purpose == FOR_PROOF || workspace_undo_edits(workspace, status);
}

static bool
run_setup(const struct job *job, const struct workspace *workspace, struct readying *readying,
    json_t *note, struct status *status)
{
	json_auto_t *result = NULL;
	struct lookups lookups;
	bool went_on = true;

	lookups_init(&lookups, workspace->path, workspace->path);
	/* With workers, a local workspace serves only to undo edits and to be inspected. */
	readying->setup_ran =
	    readying->purpose != FOR_REVIEW && get(job->site, "setup") && !job_is_sent(job);
	if (readying->setup_ran) {
		result = workspace_run(
		    job, workspace, readying->confinement, "setup", &lookups.observer, status);
		went_on = result && settle_setup_edits(workspace, readying, status);
	}
	if (get_integer(result, "exitCode", 0))
		readying->failed_setup = json_incref(result);
	put_flag(note, "seenWhole", !readying->setup_ran || lookups_are_whole(&lookups));
	went_on = went_on && write_set(workspace, "looked-up", lookups.paths, status) &&
	    write_set(workspace, "listed", lookups.listed, status) &&
	    write_set(workspace, "opened", lookups.opened, status);
	lookups_release(&lookups);
	return went_on;
}

static bool
build(const struct job *job, const struct workspace *workspace, struct readying *readying,
    json_t *note, struct status *status)
{
	auto_inventory struct inventory inventory = { 0 };

	return workspace_empty(workspace, status) &&
	    (readying->purpose == FOR_REVIEW || copy_from_checkout(job, workspace, status)) &&
	    workspace_exclude(workspace, get_string(job->site, "globalIgnore"), NULL, status) &&
	    workspace_check_out(workspace, readying->tree, status) &&
	    workspace_give_git(workspace, readying->commit, status) &&
	    submodules_add(workspace, readying->tree, get_string(job->site, "repo"), status) &&
	    run_setup(job, workspace, readying, note, status) &&
	    inventory_take(&inventory, workspace, status);
}

static json_t *
recipe_of(const struct job *job, enum purpose purpose)
{
	auto_free char *copies = purpose == FOR_REVIEW ? NULL : site_copies_hash(job->site);
	const char *setup = get_string_or(job->site, "setup", "");

	return json_sprintf("%s %s", digest_bytes(setup, strlen(setup)).hex, copies ? copies : "");
}

bool
workspace_make_ready(const struct job *job, const struct workspace *workspace,
    struct readying *readying, struct status *status)
{
	json_auto_t *last = read_setup_note(workspace);
	json_auto_t *note = json_pack("{so}", "recipe", recipe_of(job, readying->purpose));
	auto_inventory struct inventory inventory = { 0 };
	bool is_ready;

	if (!workspace_remove(workspace, "setup.json index.lock", status))
		return false;
	if (!readying->cold && same_member(last, note, "recipe") &&
	    setup_holds_for(job, workspace, last, readying->tree) &&
	    inventory_read(&inventory, workspace) && inventory_restore(&inventory, workspace)) {
		copy_members(note, last, "seenWhole");
		is_ready = workspace_check_out(workspace, readying->tree, status) &&
		    workspace_give_git(workspace, readying->commit, status) &&
		    inventory_update(&inventory, workspace, status);
	} else {
		is_ready = build(job, workspace, readying, note, status);
	}
	return is_ready &&
	    (readying->cold || readying->failed_setup ||
		write_setup_note(workspace, note, readying->tree, status));
}
