#include "policy/evidence/experiments.h"

#include "base/text.h"
#include "policy/path_kind.h"
#include "policy/profile/commands_record.h"

bool
experiments_are_on(const json_t *request)
{
	return !json_is_false(get(request, "evidence")) || get_flag(request, "protectTests") ||
	    get_flag(request, "requireTest");
}

/* Build checks that come before a test check are included, since the tests may need them. */
static void
add_test_checks(json_t *names, const struct change *change)
{
	size_t left = json_array_size(change->test_checks);

	each_member (name, baseline, get(change->record, "checks")) {
		bool tests = array_holds_string(change->test_checks, name);

		if (tests || (left && equal(kind_of_check(name), "build")))
			push_string(names, name);
		left -= tests;
	}
}

/* If no test changed, the parent's record already shows how the targets do on the old code. */
json_t *
checks_for_new_tests(const struct change *change, const json_t *request)
{
	json_t *names = json_array();

	if (!experiments_are_on(request) || !json_array_size(get(request, "changedPaths")))
		return names;
	if (json_array_size(change->tests))
		add_test_checks(names, change);
	if (says_nothing(get_string(request, "check")))
		return names;
	/* The task's check may need the build too.  Without it, the check would always fail. */
	if (!json_array_size(names))
		add_test_checks(names, change);
	push_string(names, "task-check");
	return names;
}

json_t *
checks_for_old_tests(const struct change *change, const json_t *request)
{
	json_t *names = json_array();

	if (experiments_are_on(request) && json_array_size(change->for_new_code))
		add_test_checks(names, change);
	return names;
}

static void
put_run(json_t *answer, const char *run, json_t *checks, const json_t *paths)
{
	auto_free char *only = xformat("%sOnly", run), *taken = xformat("%sPaths", run);

	put_new(answer, only, checks);
	put_new(answer, taken, json_array_size(checks) ? json_deep_copy(paths) : json_array());
}

/* If a review is required already, its original reason is kept. */
static void
put_review(json_t *answer, const struct change *change, const json_t *request)
{
	const char *path = json_string_value(json_array_get(change->to_review, 0));
	auto_free char *reason = NULL;

	put_flag(answer, "reviewRequired", path || get_flag(request, "reviewRequired"));
	put(answer, "reason", get(request, "reason"));
	if (!path || get_flag(request, "reviewRequired"))
		return;
	reason = xformat("%s:%s",
	    array_holds_string(change->shared, path) || is_test_file(path) ? "test_changed"
									   : "gate_changed",
	    path);
	put_string(answer, "reason", reason);
}

json_t *
experiments_decide(const json_t *request, struct status *status)
{
	auto_change struct change change = { 0 };
	json_t *answer;

	if (!change_read(&change, request, status))
		return NULL;
	answer = json_object();
	put_run(answer, "newTests", checks_for_new_tests(&change, request), change.for_old_code);
	put_run(answer, "oldTests", checks_for_old_tests(&change, request), change.for_new_code);
	put(answer, "sharedPaths", change.shared);
	put(answer, "reviewPaths", change.to_review);
	put_flag(answer, "needsEvidence",
	    get_path(answer, "newTestsOnly.0") || get_path(answer, "oldTestsOnly.0"));
	put_review(answer, &change, request);
	return answer;
}
