#include "verb/job/witness.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/runner/junit.h"
#include "sys/data_file.h"
#include "sys/file.h"
#include "sys/stamps.h"
#include "verb/job/proof_files.h"
#include "verb/job/ready.h"

/* Returns NULL unless the path is a regular file. */
static json_t *
stamp_of(const char *path)
{
	struct stat info;

	return path && stat(path, &info) == 0 && S_ISREG(info.st_mode) ? stamp_new(&info) : NULL;
}

static void
forget_report(struct proof_witness *witness)
{
	free(witness->report);
	free(witness->report_folder);
	json_decref(witness->report_stamp);
}

static void
before_check(
    struct witness *hooks, const json_t *check, const struct boundary *boundary, json_t *env)
{
	struct proof_witness *witness = (struct proof_witness *)hooks;
	const char *named = get_string(check, "report");
	json_auto_t *request = json_pack("{so sO sO}", "folder", string_new(boundary->scratch),
	    "cmd", get(check, "cmd"), "variables", env);
	struct status ignored;
	json_auto_t *asked = named ? NULL : junit_reporting(request, &ignored);

	forget_report(witness);
	json_object_update(env, get(asked, "variables"));
	witness->report = named ? xformat("%s/%s", witness->root, named)
				: xstrdup(get_string_or(asked, "reportFile", ""));
	witness->report_folder = xstrdup(named ? witness->root : boundary->scratch);
	witness->report_stamp = stamp_of(witness->report);
	json_object_clear(witness->lookups.opened);
}

static bool
keep_beside_log(json_t *result, const char *member, const char *ending, const struct buf *bytes,
    struct status *status)
{
	const char *log = get_string(result, "outputFile");
	auto_free char *file = xformat("%.*s%s", (int)(strlen(log) - strlen(".log")), log, ending);

	put_string(result, member, file);
	return file_write(file, bytes, status);
}

/* A report is ignored if the check did not write it, or if it is a link to another folder. */
static bool
keep_report(const struct proof_witness *witness, json_t *result, struct status *status)
{
	auto_free char *real = realpath(witness->report, NULL);
	json_auto_t *stamp = stamp_of(real);
	auto_buf struct buf report = { 0 };
	struct status unusable;

	return !stamp || json_equal(stamp, witness->report_stamp) ||
	    !path_within(real, witness->report_folder) ||
	    !file_read(real, REQUEST_LIMIT, &report, &unusable) ||
	    keep_beside_log(result, "reportFile", ".xml", &report, status);
}

/* A file that was opened more than once is listed twice. */
static bool
keep_opened(struct proof_witness *witness, json_t *result, struct status *status)
{
	auto_buf struct buf list = { 0 };

	if (!lookups_are_whole(&witness->lookups))
		return true;
	json_object_update(witness->all_opened, witness->lookups.opened);
	add_nul_list(&list, witness->lookups.opened);
	each_member (path, times, witness->lookups.opened)
		if (json_number_value(times) > 1)
			buf_add(&list, path, strlen(path) + 1);
	return keep_beside_log(result, "openedFile", ".opened", &list, status);
}

static bool
after_check(struct witness *hooks, json_t *result, struct status *status)
{
	struct proof_witness *witness = (struct proof_witness *)hooks;

	return keep_report(witness, result, status) && keep_opened(witness, result, status);
}

void
witness_init(struct proof_witness *witness, const char *workspace, const char *checkout)
{
	char *real = realpath(workspace, NULL);

	*witness = (struct proof_witness){ { before_check, after_check },
		.root = real ? real : xstrdup(workspace), .all_opened = json_object() };
	lookups_init(&witness->lookups, checkout, witness->root);
}

void
witness_release(struct proof_witness *witness)
{
	forget_report(witness);
	lookups_release(&witness->lookups);
	json_decref(witness->all_opened);
	free(witness->root);
}

static bool
write_paths(const char *file, const json_t *set, struct status *status)
{
	auto_free char *folder = path_parent(file);

	return make_folders(folder, status) && file_write_list(file, set, status);
}

bool
witness_keep_opened(const struct proof_witness *witness, const struct job *job,
    const struct workspace *workspace, struct status *status)
{
	const char *id = get_string(job->request, "proofId");
	auto_free char *of_checks = id ? job_proof_file(job, id, OPENED_FILE) : NULL;
	auto_free char *of_setup = job_file(job, SETUP_OPENED_FILE);
	json_auto_t *by_setup = workspace_setup_opened(workspace);

	return (!by_setup || write_paths(of_setup, by_setup, status)) &&
	    (!id || write_paths(of_checks, witness->all_opened, status));
}
