#include "verb/job/extra_run.h"

#include "base/text.h"
#include "verb/job/job.h"
#include "verb/job/proof_files.h"
#include "verb/job/prove.h"
#include "verb/review/gate.h"

static const struct field run_members[] = {
	{ "name", FIELD_STRING, true, "newTests newTestsAgain oldTests oldTestsAgain" },
	{ "code", FIELD_STRING, true, "old new" },
	{ "paths", FIELD_STRINGS },
	{ "checks", FIELD_STRINGS, true },
	{ "alone", FIELD_FLAG },
	{ "timeoutSeconds", FIELD_NUMBER },
	{ 0 },
};

static const struct field asked_members[] = {
	{ "nextRun", FIELD_OBJECT, true, .members = run_members },
	{ 0 },
};

const struct field extra_run_fields[] = {
	JOB_FIELDS,
	{ "asked", FIELD_OBJECT, true, .members = asked_members },
	{ "baseTree", FIELD_STRING },
	{ "ontoHead", FIELD_STRING },
	{ "ontoTree", FIELD_STRING },
	{ "movedTree", FIELD_STRING },
	{ "check", FIELD_STRING },
	{ "repaired", FIELD_FLAG },
	{ "oneAtATime", FIELD_FLAG },
	{ "companyFailures", FIELD_COUNT },
	{ 0 },
};

/*
 * Returns a copy of the site whose gate has only the checks that the run names.  The task's own
 * check is not part of the gate, so a run of that check alone has an empty gate.
 */
static json_t *
site_for_run(const struct job *job, const json_t *run)
{
	json_t *site = json_copy((json_t *)job->site), *gate = json_array();
	double most = get_number(run, "timeoutSeconds", 0);

	each_item (check, get(job->site, "gate")) {
		json_auto_t *bounded = json_copy(check);

		if (most && most < get_number(check, "timeoutSeconds", GATE_USUAL_TIMEOUT))
			put_number(bounded, "timeoutSeconds", most);
		if (array_holds(get(run, "checks"), get(check, "name")))
			json_array_append(gate, bounded);
	}
	if (json_array_size(gate) || array_holds_string(get(run, "checks"), "task-check"))
		put(site, "gate", gate);
	json_decref(gate);
	return site;
}

json_t *
make_extra_run(const struct call *call, const json_t *request, struct status *status)
{
	const json_t *run = get_path(request, "asked.nextRun");
	bool on_old_code = member_is(run, "code", "old");
	struct change_span span = span_of_change(request);
	auto_free char *tree = NULL, *folder = NULL;
	auto_job struct job job = { 0 };
	json_auto_t *proof = NULL;

	if (!span.from || !span.to || !span.head)
		return bad_input(status, "baseTree is missing: give an act of tc-ledger schedule");
	if (!job_init(&job, request, status) ||
	    !(tree = job_mixed_tree(&job, on_old_code ? span.from : span.to,
		  on_old_code ? span.to : span.from, get(run, "paths"), status)))
		return NULL;
	folder = xformat("%s/%s", get_string(request, "folder"), get_string(run, "name"));
	proof = json_pack("{so ss ss ss}", "site", site_for_run(&job, run), "folder", folder,
	    "ontoHead", span.head, "movedTree", tree);
	copy_members(proof, request,
	    "taskId repaired oneAtATime companyFailures worker workerWait lostFile");
	copy_members(proof, run, "alone");
	if (array_holds_string(get(run, "checks"), "task-check"))
		copy_members(proof, request, "check");
	return prove(call, proof, status);
}
