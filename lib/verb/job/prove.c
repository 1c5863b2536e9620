#include "verb/job/prove.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/sandbox/lookups.h"
#include "sys/workspace/inventory.h"
#include "verb/job/ready.h"
#include "verb/review/gate.h"

const struct field prove_fields[] = {
	JOB_FIELDS,
	{ "ontoHead", FIELD_STRING, true },
	{ "movedTree", FIELD_STRING, true },
	{ "proofId", FIELD_STRING },
	{ "check", FIELD_STRING },
	{ "cold", FIELD_FLAG },
	{ "repaired", FIELD_FLAG },
	{ "watchCheckout", FIELD_FLAG },
	{ "showCheckout", FIELD_FLAG },
	{ 0 },
};

static bool
lies_in_any(const char *path, const json_t *folders)
{
	each_item (item, folders) {
		auto_free char *folder = realpath(json_string_value(item), NULL);

		if (folder && path_within(path, folder))
			return true;
	}
	return false;
}

/* A hidden path that the gate looked for: a file if there is one, as that says most. */
static char *
sought_in_checkout(const struct job *job, const struct lookups *lookups, bool green)
{
	json_auto_t *allowed =
	    json_pack("[OO]", get(job->site, "gitDir"), get(job->site, "workspaces"));
	bool was_listed = get(lookups->listed, ".") || (!green && !lookups_are_whole(lookups));
	char *sought = was_listed ? xstrdup(lookups->root) : NULL;

	json_array_extend(allowed, get(job->site, "inSight"));
	each_member (inside, value, lookups->paths) {
		auto_free char *path = xformat("%s/%s", lookups->root, inside);
		struct stat info;

		if (equal(inside, ".") || stat(path, &info) != 0 || lies_in_any(path, allowed))
			continue;
		free(sought);
		sought = xstrdup(path);
		if (S_ISREG(info.st_mode))
			break;
	}
	return sought;
}

static json_t *
run_checks(const struct job *job, const struct workspace *workspace, const json_t *confinement,
    struct status *status)
{
	bool watches = get_flag(job->request, "watchCheckout");
	json_auto_t *request = json_copy((json_t *)confinement);
	auto_free char *logs = job_file(job, "gate"), *sought = NULL;
	struct lookups lookups;
	json_t *answer;

	copy_members(request, job->site, "gate writable");
	copy_members(request, job->request, "check");
	put_string(request, "outputDir", logs);
	lookups_init(&lookups, get_string(job->site, "repo"));
	answer = gate_run_in(request,
	    (struct gate_setting){
		workspace->git, GATE_KEEPS_NEW, watches ? &lookups.observer : NULL },
	    status);
	if (answer && watches &&
	    (sought = sought_in_checkout(job, &lookups, get_flag(answer, "green"))))
		put_string(answer, "checkoutPath", sought);
	lookups_release(&lookups);
	return answer;
}

/* An agent that runs the gate will make these too, and they are no work of its own. */
static bool
note_generated(const struct job *job, const struct workspace *workspace, struct status *status)
{
	const char *id = get_string(job->request, "proofId");
	auto_free char *folder = id ? job_proof_file(job, id, "") : NULL;
	auto_free char *file = id ? job_proof_file(job, id, "generated") : NULL;
	auto_inventory struct inventory inventory = { 0 };
	json_auto_t *stamps = NULL, *generated = NULL;
	auto_buf struct buf bytes = { 0 };

	if (!id || !inventory_read(&inventory, workspace))
		return true;
	stamps = inventory_additions(&inventory, workspace);
	generated = summary_of_stamps(stamps);
	add_nul_list(&bytes, generated);
	return make_folders(folder, status) && file_write(file, &bytes, status);
}

/* Its edits to tracked files were judged with the task's, so only the rest is wanted here. */
static bool
run_repair(const struct job *job, const struct workspace *workspace, const json_t *confinement,
    struct status *status)
{
	json_auto_t *result = workspace_run(job, workspace, confinement, "repair", NULL, status);

	return result && workspace_undo_edits(workspace, status);
}

static json_t *
prove_in(const struct job *job, const struct workspace *workspace, const char *commit,
    struct status *status)
{
	bool shows = get_flag(job->request, "showCheckout");
	bool repairs =
	    get_flag(job->request, "repaired") && !says_nothing(get_string(job->site, "repair"));
	json_auto_t *confinement = job_confinement(job, !shows), *answer = NULL;
	struct readying readying = { FOR_PROOF, commit, get_string(job->request, "movedTree"),
		confinement, get_flag(job->request, "cold") || repairs || shows };
	bool is_ready = workspace_make_ready(job, workspace, &readying, status);

	if (readying.failed_setup)
		answer = json_pack("{sb sO? s[o]}", "green", false, "boundary",
		    get(job->site, "boundary"), "checks", readying.failed_setup);
	if (!is_ready)
		return NULL;
	if (!answer &&
	    ((repairs && !run_repair(job, workspace, confinement, status)) ||
		!(answer = run_checks(job, workspace, confinement, status)) ||
		!note_generated(job, workspace, status)))
		return NULL;
	put_flag(answer, "setupRan", readying.setup_ran);
	return json_incref(answer);
}

json_t *
prove(const struct call *call, const json_t *request, struct status *status)
{
	const char *onto = get_string(request, "ontoHead");
	auto_workspace struct workspace workspace = { .lock = -1 };
	auto_free char *commit = NULL, *file = NULL;
	auto_buf struct buf checks = { 0 };
	auto_job struct job job = { 0 };
	json_auto_t *answer = NULL;

	(void)call;
	if (!job_init(&job, request, status))
		return NULL;
	/* With no task, it is a commit of the branch that is proved. */
	commit = get(request, "taskId")
	    ? job_hold(&job, onto, get_string(request, "movedTree"), NULL, status)
	    : xstrdup(onto);
	if (!commit || !job_take_workspace(&job, &workspace, "proof", status) ||
	    !(answer = prove_in(&job, &workspace, commit, status)))
		return NULL;
	file = job_file(&job, "checks");
	add_json(&checks, get(answer, "checks"));
	status->code = get_flag(answer, "green") ? EXIT_YES : EXIT_NO;
	return file_write(file, &checks, status) ? json_incref(answer) : NULL;
}
