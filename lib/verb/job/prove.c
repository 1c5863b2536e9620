#include "verb/job/prove.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/text.h"
#include "policy/evidence/flakes.h"
#include "sys/data_file.h"
#include "sys/file.h"
#include "sys/turn.h"
#include "sys/workspace/inventory.h"
#include "verb/job/proof_files.h"
#include "verb/job/ready.h"
#include "verb/job/witness.h"
#include "verb/worker/send.h"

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
	{ "earlierFolder", FIELD_STRING },
	{ "oneAtATime", FIELD_FLAG },
	{ "companyFailures", FIELD_COUNT },
	{ "alone", FIELD_FLAG },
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

/*
 * Returns a path in the hidden checkout that the gate tried to use, or NULL.  A regular file is
 * preferred to a folder, because it tells the user more.
 */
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

static bool
runs_repair(const struct job *job)
{
	return get_flag(job->request, "repaired") && !says_nothing(get_string(job->site, "repair"));
}

/* The results are later judged from their file alone, so each one records how it was run. */
static void
mark_checks(json_t *answer, const char *circumstance, bool holds)
{
	each_item (check, holds ? get(answer, "checks") : NULL)
		put_flag(check, circumstance, true);
}

static json_t *
run_checks(const struct job *job, const struct workspace *workspace, const json_t *confinement,
    struct status *status)
{
	bool watches = get_flag(job->request, "watchCheckout");
	json_auto_t *request = json_copy((json_t *)confinement), *answer = NULL;
	auto_free char *logs = job_file(job, "gate"), *sought = NULL;
	auto_witness struct proof_witness witness = { 0 };

	copy_members(request, job->site, "gate writable");
	copy_members(request, job->request, "check");
	put_string(request, "outputDir", logs);
	witness_init(&witness, workspace->path, watches ? get_string(job->site, "repo") : NULL);
	answer = gate_run_in(request,
	    (struct gate_setting){
		workspace->git, GATE_KEEPS_NEW, &witness.lookups.observer, &witness.hooks },
	    status);
	if (!answer || !witness_keep_opened(&witness, job, workspace, status))
		return NULL;
	if (watches &&
	    (sought = sought_in_checkout(job, &witness.lookups, get_flag(answer, "green"))))
		put_string(answer, "checkoutPath", sought);
	return json_incref(answer);
}

static json_t *
run_checks_in_turn(const struct job *job, const struct workspace *workspace,
    const json_t *confinement, struct status *status)
{
	auto_free char *place = path_parent(get_string(job->site, "workspaces"));
	auto_free char *file = xformat("%s/turns", place);
	bool one_at_a_time = gate_runs_one_at_a_time(job->request);
	auto_turn struct turn turn = { .fd = -1 };
	json_t *answer;

	if (!turn_take(&turn, file,
		one_at_a_time || get_flag(job->request, "alone") ||
		    get(job->request, "earlierFolder"),
		status) ||
	    !(answer = run_checks(job, workspace, confinement, status)))
		return NULL;
	mark_checks(answer, "inCompany", turn_had_company(&turn));
	if (one_at_a_time)
		put_flag(answer, "oneAtATime", true);
	return answer;
}

/*
 * Records the files that the gate created.  An agent that runs the gate will create the same files,
 * and they must not be taken for its work.
 */
static bool
note_generated(const struct job *job, const struct workspace *workspace, struct status *status)
{
	const char *id = get_string(job->request, "proofId");
	auto_free char *folder = id ? job_proof_file(job, id, "") : NULL;
	auto_free char *file = id ? job_proof_file(job, id, "generated") : NULL;
	auto_inventory struct inventory inventory = { 0 };
	json_auto_t *stamps = NULL, *generated = NULL;

	if (!id || !inventory_read(&inventory, workspace))
		return true;
	stamps = inventory_additions(&inventory, workspace);
	generated = summary_of_gate_stamps(stamps);
	return make_folders(folder, status) && file_write_list(file, generated, status);
}

/*
 * The repair's edits to tracked files are already part of the task's tree.  The proof needs only
 * its other effects, so any new edit is undone.
 */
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
	bool repairs = runs_repair(job);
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
		!(answer = run_checks_in_turn(job, workspace, confinement, status)) ||
		!note_generated(job, workspace, status)))
		return NULL;
	mark_checks(answer, "repaired", repairs);
	put_flag(answer, "setupRan", readying.setup_ran);
	return json_incref(answer);
}

static bool
leave_results(const struct job *job, const json_t *checks, struct status *status)
{
	auto_free char *file = job_file(job, CHECKS_FILE), *earlier = job_file(job, EARLIER_FILE);
	const char *earlier_folder = get_string(job->request, "earlierFolder");

	return (!earlier_folder || file_write_text(earlier, earlier_folder, status)) &&
	    file_write_json(file, checks, status);
}

json_t *
prove(const struct call *call, const json_t *request, struct status *status)
{
	const char *onto = get_string(request, "ontoHead");
	auto_workspace struct workspace workspace = { .lock = -1 };
	auto_free char *commit = NULL;
	auto_job struct job job = { 0 };
	json_auto_t *answer = NULL;

	(void)call;
	if (!job_init(&job, request, status))
		return NULL;
	/* A request with no task proves a commit that is already on the branch. */
	commit = get(request, "taskId")
	    ? job_hold(&job, onto, get_string(request, "movedTree"), NULL, status)
	    : xstrdup(onto);
	if (commit && job_is_sent(&job))
		answer = job_send(&job, "proof", status);
	else if (commit && job_take_workspace(&job, &workspace, "proof", status))
		answer = prove_in(&job, &workspace, commit, status);
	if (!answer)
		return NULL;
	status->code = get_flag(answer, "green") ? EXIT_YES : EXIT_NO;
	return leave_results(&job, get(answer, "checks"), status) ? json_incref(answer) : NULL;
}
