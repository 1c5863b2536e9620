/* tc-profile: what a repository is, how it is tested, and what in it already fails. */
#include <stdlib.h>
#include <string.h>

#include "base/instant.h"
#include "base/setting.h"
#include "base/text.h"
#include "filter/filter.h"
#include "policy/discover/discover.h"
#include "policy/evidence/evidence.h"
#include "policy/evidence/experiments.h"
#include "policy/evidence/flakes.h"
#include "policy/profile/attribute.h"
#include "policy/profile/compare.h"
#include "policy/profile/default_gate.h"
#include "policy/profile/freshness.h"
#include "policy/profile/profile_text.h"
#include "policy/runner/failures.h"
#include "policy/runner/junit.h"
#include "sys/file.h"
#include "verb/profile/baseline.h"
#include "verb/profile/default_gate.h"
#include "verb/profile/judging.h"
#include "verb/profile/record.h"
#include "verb/profile/store.h"
#include "verb/profile/survey.h"

static const struct field survey_fields[] = {
	ABOUT_A_REPO,
	{ "survey", FIELD_OBJECT },
	{ 0 },
};

static const struct field freshness_fields[] = {
	ABOUT_A_REPO,
	{ "profile", FIELD_ANY },
	{ "contentHash", FIELD_STRING },
	{ 0 },
};

static const struct field baseline_fields[] = {
	ABOUT_A_REPO,
	{ "command", FIELD_STRING },
	{ "gate", FIELD_OBJECTS, .members = gate_members },
	{ "timeoutSeconds", FIELD_NUMBER },
	{ "checks", FIELD_OBJECTS, .members = result_members },
	{ "earlierChecks", FIELD_OBJECTS, .members = result_members },
	{ "revision", FIELD_STRING },
	{ 0 },
};

static const struct field failures_fields[] = {
	ABOUT_A_REPO,
	{ "exitCode", FIELD_INTEGER, .required = true },
	{ "cmd", FIELD_STRING },
	{ "passes", FIELD_FLAG, .option = "--passes" },
	{ "timedOut", FIELD_FLAG },
	{ "output", FIELD_TEXT, .tail = REQUEST_LIMIT },
	{ "outputFile", FIELD_STRING },
	{ "report", FIELD_TEXT, .tail = REQUEST_LIMIT },
	{ "reportFile", FIELD_STRING },
	{ "root", FIELD_STRING },
	{ 0 },
};

static const struct field reporting_fields[] = {
	ABOUT_A_REPO,
	{ "folder", FIELD_STRING, .required = true },
	{ "cmd", FIELD_STRING },
	{ "variables", FIELD_OBJECT },
	{ 0 },
};

static const struct field brief_fields[] = {
	ABOUT_A_REPO,
	{ "record", FIELD_ANY },
	{ 0 },
};

static const struct field show_fields[] = {
	ABOUT_A_REPO,
	{ "json", FIELD_FLAG, .option = "--json" },
	{ "profile", FIELD_ANY },
	{ "contentHash", FIELD_STRING },
	{ "record", FIELD_ANY },
	{ 0 },
};

static bool
gather_freshness(const struct call *call, json_t *request, struct status *status)
{
	(void)call, (void)status;
	profile_gather(request);
	return true;
}

static bool
gather_record(const struct call *call, json_t *request, struct status *status)
{
	(void)call, (void)status;
	if (!get(request, "record"))
		put_new(request, "record", profile_read(request, COMMANDS_RECORD));
	return true;
}

static bool
gather_whole_record(const struct call *call, json_t *request, struct status *status)
{
	(void)call;
	return record_gather(request, status);
}

static bool
gather_both(const struct call *call, json_t *request, struct status *status)
{
	return profile_repo(request, status) && gather_freshness(call, request, status) &&
	    gather_record(call, request, status);
}

static json_t *
write_facts(const struct call *call, const json_t *request, struct status *status)
{
	const char *repo = profile_repo(request, status);
	auto_free char *place = repo ? realpath(repo, NULL) : NULL;
	json_auto_t *record = NULL;

	(void)call;
	if (!repo)
		return NULL;
	record = json_pack("{si so ss ss so}", "schema_version", 1, "namespace",
	    string_new(basename(place ? place : repo)), "content_hash", profile_hash(repo).hex,
	    "generated_at", instant_format(get_instant(request, "now", 0)).iso, "facts",
	    discover_facts(get(request, "survey")));
	return profile_write(request, FACTS_RECORD, record, status) ? json_incref(record) : NULL;
}

static json_t *
say_off(const json_t *request, struct status *status)
{
	(void)request, (void)status;
	return json_pack("{ss}", "status", "off");
}

static json_t *
take_baseline(const struct call *call, const json_t *request, struct status *status)
{
	(void)call;
	/* The setting only saves a run.  Results that the caller supplies are recorded anyway. */
	if (equal(setting(request, "LOKI_REPO_BASELINE"), "0") && !get(request, "checks"))
		return say_off(request, status);
	return baseline_take(request, status);
}

static const struct verb verbs[] = {
	{
	    .name = "discover",
	    .summary = "find the commands that test, lint, typecheck, build and install",
	    .fields = survey_fields,
	    .prints = "commands install",
	    .rules = 2,
	    .input = INPUT_OPTIONAL,
	    .gather = survey_gather,
	    .decide = discover_decide,
	},
	{
	    .name = "gate",
	    .summary = "propose a run's gate and setup, or settle them after a first run",
	    .fields = default_gate_fields,
	    .prints = "gate setup redChecks knownRed reason fix logFile evidence "
		      "candidates likely again notes settleOther",
	    .rules = 3,
	    .input = INPUT_OPTIONAL,
	    .gather = default_gate_gather,
	    .decide = default_gate_decide,
	},
	{
	    .name = "facts",
	    .summary = "write and print the facts record",
	    .fields = survey_fields,
	    .prints = "schema_version namespace content_hash generated_at facts status",
	    .settings = "LOKI_DIR",
	    .flag = "LOKI_REPO_PROFILE",
	    .input = INPUT_OPTIONAL,
	    .needs_clock = true,
	    .gather = survey_gather,
	    .act = write_facts,
	    .off = say_off,
	},
	{
	    .name = "status",
	    .summary = "say whether the facts record is fresh",
	    .fields = freshness_fields,
	    .prints = "status",
	    .settings = "LOKI_DIR LOKI_REPO_PROFILE_",
	    .flag = "LOKI_REPO_PROFILE",
	    .input = INPUT_OPTIONAL,
	    .needs_clock = true,
	    .gather = gather_freshness,
	    .decide = profile_status,
	    .off = say_off,
	},
	{
	    .name = "fragment",
	    .summary = "print fresh facts as prompt text",
	    .fields = freshness_fields,
	    .settings = "LOKI_DIR LOKI_REPO_PROFILE_",
	    .flag = "LOKI_REPO_PROFILE",
	    .input = INPUT_OPTIONAL,
	    .needs_clock = true,
	    .gather = gather_freshness,
	    .decide = profile_fragment,
	},
	{
	    .name = "baseline",
	    .summary = "run the tests, and write and print the commands record",
	    .fields = baseline_fields,
	    .prints = "schema_version version revision manifest_hash created_at commands baseline "
		      "checks status",
	    .settings = "LOKI_DIR LOKI_REPO_BASELINE",
	    .input = INPUT_OPTIONAL,
	    .needs_clock = true,
	    .act = take_baseline,
	},
	{
	    .name = "brief",
	    .summary = "print the commands and the known failures as prompt text",
	    .fields = brief_fields,
	    .rules = 2,
	    .settings = "LOKI_DIR",
	    .input = INPUT_OPTIONAL,
	    .gather = gather_record,
	    .decide = profile_brief,
	},
	{
	    .name = "failures",
	    .summary = "name the tests that failed in a runner's output",
	    .fields = failures_fields,
	    .prints =
		"runner failingIds complete testsRun failureFingerprint passedIds skippedIds passesNamed reportError",
	    .rules = 2,
	    .not_json = "give a runner's output as outputFile=FILE, with its exitCode",
	    .decide = failures_decide,
	},
	{
	    .name = "reporting",
	    .summary = "name the variables that make a runner write JUnit XML",
	    .fields = reporting_fields,
	    .prints = "variables reportFile",
	    .decide = junit_reporting,
	},
	{
	    .name = "attribute",
	    .summary = "tell a gate's new failures from those of the baseline",
	    .fields = attribute_fields,
	    .prints = "pre_red pre_red_checks introduced_checks baseline_line failureClass "
		      "failedCheck failureFingerprint failingIds logFile reason notProven evidence",
	    .rules = 2,
	    .settings = "LOKI_DIR",
	    .gather = gather_whole_record,
	    .decide = attribute_decide,
	},
	{
	    .name = "compare",
	    .summary = "say whether two runs of a gate came out alike",
	    .fields = compare_fields,
	    .prints = "same check",
	    .decide = compare_decide,
	},
	{
	    .name = "experiments",
	    .summary = "say which extra runs a change needs, and of which files",
	    .fields = experiments_fields,
	    .prints = "newTestsOnly newTestsPaths oldTestsOnly oldTestsPaths sharedPaths "
		      "reviewPaths needsEvidence reviewRequired reason",
	    .settings = "LOKI_DIR",
	    .gather = gather_for_judging,
	    .decide = experiments_decide,
	},
	{
	    .name = "evidence",
	    .summary = "say what a change's green proves, and what in it to read",
	    .fields = evidence_fields,
	    .prints =
		"outcome proof provenBy attention sharedPaths evidence failureClass failedCheck "
		"reason failingIds failureFingerprint nextRun",
	    .settings = "LOKI_DIR",
	    .gather = gather_for_judging,
	    .decide = evidence_decide,
	},
	{
	    .name = "flakes",
	    .summary = "say whether a red is proved again, and what is flaky",
	    .fields = flakes_fields,
	    .prints =
		"outcome again stands reason flaky knownFlaky companyFailures oneAtATime timedOut "
		"seconds failureClass failedCheck failingIds failureFingerprint logFile",
	    .settings = "LOKI_DIR",
	    .gather = gather_for_judging,
	    .decide = flakes_decide,
	},
	{
	    .name = "show",
	    .summary = "show both records to a person",
	    .fields = show_fields,
	    .rules = 2,
	    .prints = "facts commands",
	    .settings = "LOKI_DIR LOKI_REPO_PROFILE_",
	    .input = INPUT_OPTIONAL,
	    .needs_clock = true,
	    .gather = gather_both,
	    .decide = profile_show,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	return filter_main(&(struct program){ "tc-profile", verbs }, argc, argv);
}
