#include "policy/evidence/next_run.h"

#include "base/text.h"
#include "policy/evidence/experiments.h"

enum {
	SPARE_SECONDS = 600,
	TIMES_THE_PARENTS = 10,
};

/* To call a test weakened is the more serious claim, so that run is repeated more readily. */
const char *
run_in_doubt(const json_t *request, bool new_tests_matter, bool old_tests_matter)
{
	bool is_unsteady =
	    get_path(request, "knownFlaky.0") || get_integer(request, "companyFailures", 0);

	if (old_tests_matter && !get(request, "oldTestsChecksAgain") &&
	    (is_unsteady || get_flag(request, "protectTests") ||
		get_flag(get_path(request, "oldTestsChecks.0"), "inCompany")))
		return "oldTests";
	if (new_tests_matter && is_unsteady && get(request, "newTestsChecks") &&
	    !get(request, "newTestsChecksAgain"))
		return "newTests";
	return NULL;
}

/* A new test may hang on the old code, so these runs get a timeout based on the parent's time. */
static double
timeout_seconds(const struct change *change)
{
	double seconds = 0;

	each_member (name, baseline, get(change->record, "checks"))
		seconds += get_number(baseline, "duration_s", 0);
	return SPARE_SECONDS + TIMES_THE_PARENTS * (double)(long long)seconds;
}

static json_t *
describe(const struct change *change, const json_t *request, const char *run, bool again)
{
	bool on_old_code = equal(run, "newTests");
	json_auto_t *checks = on_old_code ? checks_for_new_tests(change, request)
					  : checks_for_old_tests(change, request);
	auto_free char *name = xformat("%s%s", run, again ? "Again" : "");

	if (!json_array_size(checks))
		return NULL;
	return json_pack("{ss ss sO sO sb so}", "name", name, "code", on_old_code ? "old" : "new",
	    "paths", on_old_code ? change->for_old_code : change->for_new_code, "checks", checks,
	    "alone", again, "timeoutSeconds", number_new(timeout_seconds(change)));
}

json_t *
next_run(const struct change *change, const json_t *request, const char *in_doubt)
{
	json_t *run = NULL;

	if (!get(request, "newTestsChecks"))
		run = describe(change, request, "newTests", false);
	if (!run && !get(request, "oldTestsChecks"))
		run = describe(change, request, "oldTests", false);
	return run || !in_doubt ? run : describe(change, request, in_doubt, true);
}
