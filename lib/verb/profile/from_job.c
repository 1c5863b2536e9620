#include "verb/profile/from_job.h"

#include <unistd.h>

#include "base/text.h"
#include "policy/evidence/change.h"
#include "sys/file.h"
#include "sys/git_tree.h"
#include "verb/job/job.h"
#include "verb/job/proof_files.h"
#include "verb/profile/store.h"

enum {
	MOST_PATHSPECS = 1000,
	/* This is below the request limit, since git writes a little more before it is stopped. */
	LONGEST_DIFF = REQUEST_LIMIT / 2,
	MOST_PROOFS = 16,
};

static char *
file_in_run(const struct job *job, const char *folder, const char *name)
{
	return xformat("%s/%s/%s", get_string(job->site, "state"), folder, name);
}

static bool
gather_diff(const struct job *job, struct change_span span, json_t *request, struct status *status)
{
	auto_free char *file = job_file(job, "whole.diff");
	json_auto_t *paths = json_array();
	auto_buf struct buf diff = { 0 };

	each_item (path, get(request, "changedPaths"))
		if (change_needs_text(json_string_value(path)))
			json_array_append(paths, path);
	if (!json_array_size(paths)) {
		put_string(request, "diff", "");
		return true;
	}
	put_string(request, "diffFile", file);
	return git_call(&job->store,
		   (struct git_command){
		       WORDS("--literal-pathspecs", "-c", "core.quotePath=false", "diff-tree", "-r",
			   "-U1000000", "--no-renames", "--no-ext-diff", "--no-textconv", span.from,
			   span.to, "--"),
		       json_array_size(paths) <= MOST_PATHSPECS ? paths : NULL, .output = &diff,
		       .limit = LONGEST_DIFF },
		   status) >= 0 &&
	    file_write(file, &diff, status);
}

/*
 * Returns the changed paths in a file of opened paths, keeping repeats, or NULL if it is
 * unreadable.
 */
static json_t *
changed_among(const char *file, const json_t *request)
{
	json_auto_t *opened = NULL, *changed = json_object();
	auto_buf struct buf bytes = { 0 };
	struct status absent;
	json_t *both;

	if (!file || !file_read(file, 8 * REQUEST_LIMIT, &bytes, &absent))
		return NULL;
	each_item (path, get(request, "changedPaths"))
		put_flag(changed, json_string_value(path), true);
	opened = split_nul_list(&bytes);
	both = json_array();
	each_item (path, opened)
		if (get(changed, json_string_value(path)))
			json_array_append(both, path);
	return both;
}

static bool
gather_change(const struct job *job, json_t *request, struct status *status)
{
	struct change_span span = span_of_change(request);
	auto_free char *record = NULL, *opened = NULL;
	json_auto_t *changes = NULL;

	if (!span.from || !span.to || !span.parent_proof)
		return bad_input(status, "site: expected it with the request of a task's step");
	if (!(changes = git_changes(&job->store, span.from, span.to, status)))
		return false;
	record = job_proof_file(job, span.parent_proof, COMMANDS_RECORD);
	opened = job_proof_file(job, span.parent_proof, OPENED_FILE);
	put_string(request, "recordFile", record);
	put_string(request, "baseSha", span.from);
	put_new(request, "changedPaths", paths_of_changes(changes, NULL));
	put_new(request, "addedPaths", paths_of_changes(changes, "A"));
	put_new(request, "removedPaths", paths_of_changes(changes, "D"));
	put_new(request, "gatePaths", changed_among(opened, request));
	return gather_diff(job, span, request, status);
}

static json_t *
read_checks(const struct job *job, const char *folder, struct status *status)
{
	auto_free char *file = file_in_run(job, folder, CHECKS_FILE);

	return file_read_json(file, status);
}

/*
 * Follows each retry back to the proof before it.  It stops at a proof from before a repair, since
 * a different result after a repair is no sign of a flaky test.
 */
static bool
gather_proofs(const struct job *job, json_t *request, struct status *status)
{
	auto_buf struct buf folder = { 0 };
	json_t *proofs = json_array();
	struct status absent;

	put_new(request, "proofs", proofs);
	buf_puts(&folder, get_string_or(request, "proofFolder", ""));
	while (folder.length && json_array_size(proofs) < MOST_PROOFS) {
		auto_free char *earlier = file_in_run(job, folder.data, EARLIER_FILE);
		json_auto_t *checks = read_checks(job, folder.data, status);

		if (!checks)
			return false;
		if (json_array_size(proofs) &&
		    !same_member(
			json_array_get(checks, 0), get_path(proofs, "0.checks.0"), "repaired"))
			break;
		json_array_insert_new(proofs, 0,
		    json_pack("{sO sO*}", "checks", checks, "inCompany",
			get_path(checks, "0.inCompany")));
		buf_resize(&folder, 0);
		file_read(earlier, REQUEST_LIMIT, &folder, &absent);
	}
	return true;
}

/* Reads an extra run's results from this step's folder, or else from the evidence step's folder. */
static bool
gather_run(const struct job *job, json_t *request, const char *field, const char *name,
    struct status *status)
{
	const char *folders[] = { get_string(request, "folder"),
		get_string(request, "evidenceFolder") };

	for (size_t i = 0; i < COUNT(folders) && folders[i] && !get(request, field); i++) {
		auto_free char *folder = xformat("%s/%s", folders[i], name);
		auto_free char *file = file_in_run(job, folder, CHECKS_FILE);

		if (access(file, F_OK) != 0)
			continue;
		put_new(request, field, read_checks(job, folder, status));
		return get(request, field);
	}
	return true;
}

static bool
gather_results(const struct job *job, json_t *request, struct status *status)
{
	const char *folder = get_string(request, "proofFolder");
	auto_free char *of_setup = folder ? file_in_run(job, folder, SETUP_OPENED_FILE) : NULL;

	put_flag(request, "asksForRuns", true);
	if (folder)
		put_new(request, "checks", read_checks(job, folder, status));
	if (folder && !get(request, "checks"))
		return false;
	put_new(request, "setupOpened", changed_among(of_setup, request));
	each_item (check, get(request, "setupOpened") ? get(request, "checks") : NULL)
		put_new(check, "opened", changed_among(get_string(check, "openedFile"), request));
	return gather_run(job, request, "newTestsChecks", "newTests", status) &&
	    gather_run(job, request, "newTestsChecksAgain", "newTestsAgain", status) &&
	    gather_run(job, request, "oldTestsChecks", "oldTests", status) &&
	    gather_run(job, request, "oldTestsChecksAgain", "oldTestsAgain", status);
}

bool
gather_from_job(const struct field *table, json_t *request, struct status *status)
{
	static const struct field job_fields[] = { JOB_FIELDS, { 0 } };
	auto_job struct job job = { 0 };
	bool gathered = fields_check(job_fields, request, status) &&
	    job_init(&job, request, status) &&
	    (get_flag(request, "baseline") || gather_change(&job, request, status)) &&
	    (!field_find(table, "proofs") || gather_proofs(&job, request, status)) &&
	    (!field_find(table, "checks") || gather_results(&job, request, status));

	json_object_del(request, "site");
	return gathered;
}
