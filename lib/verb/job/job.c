#include "verb/job/job.h"

#include <stdlib.h>

#include "base/text.h"
#include "policy/manifest/scope.h"
#include "sys/file.h"
#include "sys/git_tree.h"

bool
job_init(struct job *job, const json_t *request, struct status *status)
{
	const json_t *site = get(request, "site");
	const char *state = get_string(site, "state");

	*job = (struct job){ request, site, get_string(request, "baseHead"),
		get_string(request, "taskHead"),
		xformat("%s/%s", state, get_string(request, "folder")),
		xformat("%s/no-index", state) };
	job->store = (struct git){ state, get_string(site, "gitDir"), job->no_index };
	return make_folders(job->folder, status);
}

void
job_release(struct job *job)
{
	free(job->folder);
	free(job->no_index);
}

bool
job_needs(const struct job *job, const char *members, struct status *status)
{
	while (*members) {
		auto_free char *name = next_word(&members);

		if (!get(job->request, name))
			return bad_input(
			    status, "%s is missing: give an act of tc-ledger schedule", name);
	}
	return true;
}

char *
job_file(const struct job *job, const char *name)
{
	return xformat("%s/%s", job->folder, name);
}

char *
job_task_file(const struct job *job, const char *name)
{
	return xformat("%s/tasks/%s/%s", get_string(job->site, "state"),
	    get_string_or(job->request, "taskId", ""), name);
}

char *
job_proof_file(const struct job *job, const char *proof_id, const char *name)
{
	return xformat("%s/loki/%s/%s", get_string(job->site, "state"), proof_id, name);
}

json_t *
job_escapes(
    const struct job *job, const json_t *changes, const json_t *foreign, struct status *status)
{
	json_auto_t *scopes =
	    changes ? scopes_allowed(get(job->request, "paths"), job->request, status) : NULL;
	json_auto_t *request = json_pack("{so sb sO*}", "changedPaths",
	    paths_of_changes(changes, NULL), "literalPaths", true, "foreignPaths", foreign);

	return scopes ? paths_out_of_scope(scopes, request) : NULL;
}

char *
job_mixed_tree(const struct job *job, const char *tree, const char *other, const json_t *paths,
    struct status *status)
{
	json_auto_t *changes = git_changes(&job->store, other, tree, status);
	json_auto_t *wanted = json_object(), *undone = json_array();
	auto_free char *scratch = job_file(job, "index");

	each_item (path, paths)
		put_flag(wanted, json_string_value(path), true);
	each_item (change, changes)
		if (get(wanted, get_string(change, "path")))
			json_array_append(undone, change);
	return changes ? git_tree_without(&job->store, tree, undone, scratch, status) : NULL;
}

bool
job_take_workspace(
    const struct job *job, struct workspace *workspace, const char *pool, struct status *status)
{
	auto_free char *folder = xformat("%s/%s", get_string(job->site, "workspaces"), pool);

	return pool_take(workspace, folder, get_integer(job->request, "number", 1),
		   get_string(job->site, "gitDir"), status) &&
	    workspace_remove(workspace, "ready", status);
}

json_t *
job_confinement(const struct job *job, bool hides)
{
	const json_t *site = job->site;
	json_t *confinement = json_pack("{s[OOOO]}", "protect", get(site, "state"),
	    get(site, "repo"), get(site, "gitDir"), get(site, "workspaces"));

	copy_members(confinement, site, hides ? "boundary hide" : "boundary");
	json_array_extend(get(confinement, "protect"), get(site, hides ? "inSight" : "hide"));
	return confinement;
}

char *
job_ref(const struct job *job, const char *name)
{
	return xformat("refs/tc/%s/%s/%s", get_string(job->site, "runId"),
	    get_string(job->request, "taskId"), name);
}

char *
job_hold(const struct job *job, const char *parent, const char *tree, const char *name,
    struct status *status)
{
	auto_free char *message = xformat("Unlanded work of %s in %s",
	    get_string(job->request, "taskId"), get_string(job->site, "runId"));
	auto_free char *commit =
	    git_line(&job->store, WORDS("commit-tree", "-p", parent, "-m", message, tree), status);
	auto_free char *held = xformat("held-%.12s", tree), *for_good = job_ref(job, held);
	auto_free char *named = name ? job_ref(job, name) : NULL;
	json_auto_t *refs = json_pack("[s s*]", for_good, named);

	return commit && git_set_refs(&job->store, refs, commit, status) ? xstrdup(commit) : NULL;
}
