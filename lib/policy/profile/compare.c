#include "policy/profile/compare.h"

#include "policy/profile/default_gate.h"
#include "policy/runner/failures.h"

/* The ids are keys, since runners name them in any order. */
static json_t *
outcome_of(const json_t *check)
{
	json_auto_t *reading = failures_read(check);
	json_t *failing = json_object();

	each_item (id, get(reading, "failingIds"))
		put_flag(failing, json_string_value(id), true);
	return json_pack("[b o O?]", check_is_green(check), failing, get(reading, "testsRun"));
}

static bool
ended_alike(const json_t *check, const json_t *other)
{
	json_auto_t *outcome = outcome_of(check), *other_outcome = outcome_of(other);

	return json_equal(outcome, other_outcome);
}

static const json_t *
first_to_differ(const json_t *checks, const json_t *others)
{
	each_item (check, checks) {
		const json_t *other = get_check(others, get_string(check, "name"));

		if (!other || !ended_alike(check, other))
			return check;
	}
	each_item (other, others)
		if (!get_check(checks, get_string(other, "name")))
			return other;
	return NULL;
}

json_t *
compare_decide(const json_t *request, struct status *status)
{
	const json_t *checks = get(request, "checks"), *others = get(request, "otherChecks");
	const json_t *differs;

	if (!checks_have_ended(checks, status) || !checks_have_ended(others, status))
		return NULL;
	if (!(differs = first_to_differ(checks, others)))
		return json_pack("{sb}", "same", true);
	status->code = EXIT_NO;
	return json_pack("{sb sO}", "same", false, "check", get(differs, "name"));
}
