#include "policy/evidence/weakened.h"

#include "base/containers.h"
#include "policy/evidence/assertions.h"
#include "policy/evidence/flakes.h"
#include "policy/runner/failures.h"
#include "policy/runner/test_id.h"

json_t *
readings_of(const json_t *checks)
{
	json_t *readings = json_object();

	each_item (check, checks) {
		json_t *reading = failures_read(check);

		put_flag(reading, "green", check_is_green(check));
		put_flag(reading, "timedOut", get_flag(check, "timedOut"));
		put_new(readings, get_string(check, "name"), reading);
	}
	return readings;
}

bool
failure_has_place(const json_t *failure)
{
	return get(failure, "file") || get(failure, "near") || get(failure, "module") ||
	    get(failure, "package");
}

/* A known flaky test is not excused if the task may have edited it. */
static bool
is_mere_flake(
    const json_t *request, const struct change *change, const char *id, const json_t *failure)
{
	return is_known_flaky(request, id) &&
	    !(failure_has_place(failure) ? failure_lies_in_any(failure, change->revised)
					 : json_array_size(change->revised) > 0);
}

/*
 * A failure is excused only if the task's proof has it too, and not because the parent had
 * it.  Suppose that a test was red on the parent, is still red as the parent wrote it, and is
 * green as the task wrote it.  That test has been changed to suit the code.
 */
json_t *
tests_changed(const json_t *request, const struct change *change, const json_t *proof,
    const json_t *old_tests, json_t *unnamed)
{
	json_t *ids = json_array();

	each_member (name, reading, old_tests) {
		json_auto_t *red_now = keys_of(get(get(proof, name), "failures"));
		json_auto_t *excused = index_new(red_now);
		size_t before = json_array_size(ids);
		bool named =
		    get_flag(reading, "complete") && json_object_size(get(reading, "failures"));
		auto_free char *words = xformat("%s fails with the parent's tests", name);

		each_member (id, failure, get(reading, "failures"))
			if (!index_holds(excused, id) &&
			    !is_mere_flake(request, change, id, failure))
				push_string(ids, id);
		if (!get_flag(reading, "green") && !named && json_array_size(ids) == before &&
		    !is_mere_flake(request, change, name, NULL))
			push_string(unnamed, words);
	}
	return ids;
}

static void
note_fewer(const char *name, const json_t *baseline, const json_t *reading, json_t *unnamed)
{
	long long before =
	    get_integer(baseline, "tests_run", 0) - get_integer(baseline, "tests_waived", 0);
	long long now = get_integer(reading, "testsRun", 0) -
	    (get(baseline, "tests_waived") ? get_integer(reading, "testsWaived", 0) : 0);
	auto_free char *words = xformat("%s ran %lld of the parent's %lld", name, now, before);

	if (now < before)
		push_string(unnamed, words);
}

json_t *
tests_gone(const struct change *change, const json_t *proof, json_t *unnamed)
{
	json_auto_t *ran = json_object();
	json_t *ids = json_array();
	bool all_named = true;

	/* A test may have moved from one check to another. */
	each_member (name, reading, proof) {
		json_auto_t *failed = keys_of(get(reading, "failures"));

		index_add(ran, get(reading, "passedIds"));
		index_add(ran, failed);
	}
	each_member (name, baseline, get(change->record, "checks")) {
		if (!get(baseline, "passed_ids") || !get_flag(get(proof, name), "passesNamed")) {
			note_fewer(name, baseline, get(proof, name), unnamed);
			all_named = all_named && !array_holds_string(change->test_checks, name);
			continue;
		}
		each_item (id, get(baseline, "passed_ids"))
			if (json_is_string(id) && !index_holds(ran, json_string_value(id)))
				json_array_append(ids, id);
	}
	/* A count cannot show that one test replaced another, but the files' text can. */
	if (!all_named && !json_array_size(ids))
		json_array_extend(ids, change->undeclared);
	return ids;
}

static void
note_each(json_t *notes, const json_t *names, const char *what)
{
	each_item (name, names) {
		auto_free char *words = xformat("%s %s", json_string_value(name), what);

		push_string(notes, words);
	}
}

/* A test that passed on the parent is left out here, because tests_gone() reports it. */
static json_t *
newly_skipped(const struct change *change, const json_t *proof)
{
	json_t *ids = json_array();

	each_member (name, baseline, get(change->record, "checks")) {
		json_auto_t *known = index_new(get(baseline, "skipped_ids"));

		if (!get(baseline, "skipped_ids") || !json_array_size(change->tests))
			continue;
		index_add(known, get(baseline, "passed_ids"));
		each_item (id, get(get(proof, name), "skippedIds"))
			if (!index_holds(known, json_string_value(id)))
				json_array_append(ids, id);
	}
	return ids;
}

json_t *
tests_weak(const struct change *change, const json_t *proof, const json_t *without_assertion,
    bool edits_named)
{
	json_auto_t *skipped = newly_skipped(change, proof), *lost = NULL, *marked = NULL;
	json_t *notes = json_array();

	note_each(notes, without_assertion, "asserts nothing");
	note_each(notes, skipped, "is skipped");
	if (edits_named)
		return notes;
	lost = assertions_lost(change->texts, change->has_code);
	marked = json_array_size(skipped) ? NULL : skips_gained(change->texts);
	json_array_extend(notes, lost);
	json_array_extend(notes, marked);
	return notes;
}
