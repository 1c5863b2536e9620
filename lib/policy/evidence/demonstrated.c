#include "policy/evidence/demonstrated.h"

#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "policy/evidence/assertions.h"
#include "policy/evidence/flakes.h"
#include "policy/evidence/weakened.h"
#include "policy/runner/failures.h"
#include "policy/runner/test_id.h"

/*
 * The three runs of one check: on the parent, with the new tests on the old code, and on the
 * task's tree.
 */
struct runs {
	const char *name;
	const json_t *parent, *old, *now;
	json_t *passed_before, *passed_now, *unproven_now; /* results of index_new() */
};

/* If the runner does not name passing tests, a test that did not fail or skip has passed. */
static bool
demonstrates(const struct trial *trial, const struct runs *runs, const char *id)
{
	if (index_holds(trial->changed, id) || is_known_flaky(trial->request, id))
		return false;
	return get_flag(runs->now, "passesNamed") ? index_holds(runs->passed_now, id)
						  : !index_holds(runs->unproven_now, id);
}

/* Whether the test is one that the task added or changed, one of its targets, or its own check. */
static bool
is_the_tasks(
    const struct trial *trial, const struct runs *runs, const char *id, const json_t *failure)
{
	json_auto_t *failed_before = index_new(get(runs->parent, "failing_ids"));

	if (failure_lies_in_any(failure, trial->change->tests))
		return true;
	if (trial->change->shared_lost)
		return false;
	if (equal(runs->name, "task-check") || any_target_names(get(trial->request, "targets"), id))
		return true;
	if (index_holds(failed_before, id))
		return false;
	if (get(runs->parent, "passed_ids") && !index_holds(runs->passed_before, id))
		return true;
	return json_array_size(trial->change->tests) && !failure_has_place(failure);
}

/* If the new tests cannot even load on the old code, they at least depend on the change. */
static void
add_unloadable(const struct trial *trial, const struct runs *runs, json_t *proven)
{
	json_auto_t *passed_on_old = index_new(get(runs->old, "passedIds"));
	bool comparable = get(runs->parent, "passed_ids") && get_flag(runs->now, "passesNamed");
	size_t before = json_object_size(proven);

	/* The tests that look new might be weakened old tests under new names. */
	if (trial->weakened)
		return;
	if (equal(runs->name, "task-check")) {
		put_flag(proven, runs->name, true);
		return;
	}
	each_item (item, comparable ? get(runs->now, "passedIds") : NULL) {
		const char *id = json_string_value(item);

		if (!index_holds(runs->passed_before, id) && !index_holds(passed_on_old, id))
			put_flag(proven, id, true);
	}
	if (json_object_size(proven) == before)
		each_item (path, trial->change->tests)
			put_flag(proven, json_string_value(path), true);
}

static void
add_from_run(const struct trial *trial, const struct runs *runs, json_t *proven)
{
	json_auto_t *failed_before = index_new(get(runs->parent, "failing_ids"));
	bool explained =
	    get_flag(runs->old, "complete") && json_object_size(get(runs->old, "failures"));

	each_member (id, failure, get(runs->old, "failures")) {
		explained |= !index_holds(failed_before, id);
		if (is_the_tasks(trial, runs, id, failure) && demonstrates(trial, runs, id))
			put_flag(proven, id, true);
	}
	/* A failure with no named test proves nothing if the check failed so on the parent too. */
	if (!get_flag(runs->old, "green") && !explained && !get_flag(runs->old, "timedOut") &&
	    !is_known_flaky(trial->request, runs->name) &&
	    (!runs->parent || get_flag(runs->parent, "attributable")))
		add_unloadable(trial, runs, proven);
}

static void
add_mended_targets(const struct trial *trial, const struct runs *runs, json_t *proven)
{
	each_item (item, get(runs->parent, "failing_ids")) {
		const char *id = json_string_value(item);

		if (id && any_target_names(get(trial->request, "targets"), id) &&
		    demonstrates(trial, runs, id) && !trial->weakened)
			put_flag(proven, id, true);
	}
}

/* An id ends in the test's name, which pytest may follow with parameters in brackets. */
static bool
is_id_of(const char *id, const char *name)
{
	for (const char *at = id; *name && (at = strstr(at, name)); at++)
		if ((at == id || strchr(" :./", at[-1])) && strchr("[", at[strlen(name)]))
			return true;
	return false;
}

/* If the runner names no tests, `id` is a test file, and all of the new tests are considered. */
static bool
asserts_nothing(const struct trial *trial, const char *id)
{
	each_item (name, trial->without_assertion)
		if (is_id_of(id, json_string_value(name)))
			return true;
	each_item (path, json_array_size(trial->without_assertion) ? trial->change->tests : NULL)
		if (same_file(id, json_string_value(path)))
			return !some_new_test_asserts(trial->change->texts);
	return false;
}

json_t *
demonstrated_by(const struct trial *trial)
{
	json_auto_t *proven = json_object();
	json_t *ids = json_array();

	each_member (name, now, trial->proof) {
		const json_t *parent = get(get(trial->change->record, "checks"), name);
		json_auto_t *passed_before = index_new(get(parent, "passed_ids"));
		json_auto_t *passed_now = index_new(get(now, "passedIds"));
		json_auto_t *failed = keys_of(get(now, "failures")),
			    *unproven_now = index_new(failed);
		struct runs runs = { name, parent, get(trial->new_tests, name), now, passed_before,
			passed_now, unproven_now };

		index_add(unproven_now, get(now, "skippedIds"));
		if (runs.old &&
		    (json_array_size(trial->change->tests) || equal(name, "task-check")))
			add_from_run(trial, &runs, proven);
		add_mended_targets(trial, &runs, proven);
	}
	each_member (id, present, proven)
		if (!asserts_nothing(trial, id))
			push_string(ids, id);
	return ids;
}
