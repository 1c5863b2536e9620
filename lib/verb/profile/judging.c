#include "verb/profile/judging.h"

#include "filter/bulk.h"
#include "sys/file.h"
#include "verb/profile/from_job.h"
#include "verb/profile/record.h"

/* `record` holds an object, so the text of `recordFile` goes into `recordText` instead. */
#define WITH_A_RECORD \
	{ "record", FIELD_ANY }, { "recordFile", FIELD_STRING }, { "recordText", FIELD_TEXT }, \
	{ \
		"recordTextFile", FIELD_STRING \
	}

#define WITH_A_DIFF \
	{ "changedPaths", FIELD_STRINGS }, { "diff", FIELD_TEXT, .tail = REQUEST_LIMIT }, \
	{ \
		"diffFile", FIELD_STRING \
	}

/* These include a task's own fields, so a task from the plan can be passed unchanged. */
#define ABOUT_A_CHANGE \
	WITH_A_RECORD, WITH_A_DIFF, { "addedPaths", FIELD_STRINGS }, \
	    { "removedPaths", FIELD_STRINGS }, { "gatePaths", FIELD_STRINGS }, \
	    { "check", FIELD_STRING }, { "targets", FIELD_STRINGS }, { "evidence", FIELD_FLAG }, \
	    { "protectTests", FIELD_FLAG }, \
	{ \
		"requireTest", FIELD_FLAG \
	}

const struct field result_members[] = {
	{ "name", FIELD_STRING, .required = true },
	{ "exitCode", FIELD_INTEGER },
	{ "timedOut", FIELD_FLAG },
	{ "seconds", FIELD_NUMBER },
	{ "output", FIELD_TEXT, .tail = REQUEST_LIMIT },
	{ "outputFile", FIELD_STRING },
	{ "report", FIELD_TEXT, .tail = REQUEST_LIMIT },
	{ "reportFile", FIELD_STRING },
	{ "root", FIELD_STRING },
	{ "opened", FIELD_STRINGS },
	{ "inCompany", FIELD_FLAG },
	{ 0 },
};

static const struct field proof_members[] = {
	{ "checks", FIELD_OBJECTS, .required = true, .members = result_members },
	{ "inCompany", FIELD_FLAG },
	{ 0 },
};

const struct field attribute_fields[] = {
	ABOUT_A_REPO,
	{ "checks", FIELD_OBJECTS, .required = true, .members = result_members },
	{ "baseSha", FIELD_STRING },
	{ "changedPaths", FIELD_STRINGS },
	{ "targets", FIELD_STRINGS },
	{ "allowFewerTests", FIELD_FLAG },
	{ "markedPaths", FIELD_STRINGS },
	WITH_A_RECORD,
	{ 0 },
};

const struct field compare_fields[] = {
	ABOUT_A_REPO,
	{ "checks", FIELD_OBJECTS, .required = true, .members = result_members },
	{ "otherChecks", FIELD_OBJECTS, .required = true, .members = result_members },
	{ 0 },
};

const struct field experiments_fields[] = {
	ABOUT_A_REPO,
	{ "reviewRequired", FIELD_FLAG },
	{ "reason", FIELD_STRING },
	{ "site", FIELD_OBJECT },
	ABOUT_A_CHANGE,
	{ 0 },
};

const struct field evidence_fields[] = {
	ABOUT_A_REPO,
	{ "site", FIELD_OBJECT },
	ABOUT_A_CHANGE,
	{ "checks", FIELD_OBJECTS, .members = result_members },
	{ "newTestsChecks", FIELD_OBJECTS, .members = result_members },
	{ "newTestsChecksAgain", FIELD_OBJECTS, .members = result_members },
	{ "oldTestsChecks", FIELD_OBJECTS, .members = result_members },
	{ "oldTestsChecksAgain", FIELD_OBJECTS, .members = result_members },
	{ "setupOpened", FIELD_STRINGS },
	{ "knownFlaky", FIELD_STRINGS },
	{ "companyFailures", FIELD_COUNT },
	{ "asksForRuns", FIELD_FLAG },
	{ 0 },
};

const struct field flakes_fields[] = {
	ABOUT_A_REPO,
	WITH_A_RECORD,
	WITH_A_DIFF,
	{ "site", FIELD_OBJECT },
	{ "proofs", FIELD_OBJECTS, .members = proof_members },
	{ "baseline", FIELD_FLAG },
	{ "known", FIELD_FLAG },
	{ "proofFolder", FIELD_STRING },
	{ "baseSha", FIELD_STRING },
	{ "targets", FIELD_STRINGS },
	{ "allowFewerTests", FIELD_FLAG },
	{ "markedPaths", FIELD_STRINGS },
	{ "knownFlaky", FIELD_STRINGS },
	{ "companyFailures", FIELD_COUNT },
	{ 0 },
};

/* A job's results name further files, which have to be loaded after the request's own. */
bool
gather_for_judging(const struct call *call, json_t *request, struct status *status)
{
	return (!get(request, "site") ||
		   (gather_from_job(call->verb->fields, request, status) &&
		       bulk_load(call->verb->fields, request, status))) &&
	    record_gather(request, status);
}
