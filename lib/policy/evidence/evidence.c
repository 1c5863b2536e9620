#include "policy/evidence/evidence.h"

#include <string.h>

#include "base/digest.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/attention.h"
#include "policy/evidence/assertions.h"
#include "policy/evidence/demonstrated.h"
#include "policy/evidence/experiments.h"
#include "policy/evidence/next_run.h"
#include "policy/evidence/weakened.h"
#include "policy/path_kind.h"
#include "policy/profile/commands_record.h"
#include "policy/profile/default_gate.h"
#include "policy/runner/failures.h"
#include "policy/runner/test_id.h"

enum {
	MOST_IDS = 100,
	LONGEST_ITEM = 200,
};

/*
 * Fails unless every check in `names` has a result, so that a missing run is not mistaken for
 * a run that found nothing.  It takes ownership of `names`.
 */
static bool
was_run(const json_t *request, const char *field, json_t *names, struct status *status)
{
	const json_t *checks = get(request, field);
	json_auto_t *wanted = names;

	each_item (name, get_check(checks, "setup") ? NULL : wanted)
		if (!get_check(checks, json_string_value(name)))
			return bad_input(status,
			    "%s: no result for \"%.80s\": run what `tc-profile experiments` asks for",
			    field, json_string_value(name));
	return checks_have_ended(checks, status);
}

static json_t *
masked_ids(const json_t *ids)
{
	json_t *some = json_array();

	each_item (id, ids)
		if (id_index < MOST_IDS)
			json_array_append_new(some, json_masked(id));
	return some;
}

static void
add_item(struct buf *detail, const json_t *item)
{
	json_auto_t *masked = json_masked(item);
	const char *text = json_string_value(masked);

	add_printable(detail, text, strnlen(text, LONGEST_ITEM));
}

/* Jest opens every file once to index the modules, so only a second open shows real use. */
static void
add_paths(json_t *set, const json_t *paths, const json_t *baseline)
{
	json_auto_t *seen = json_object();

	each_item (item, paths) {
		const char *path = json_string_value(item);

		if (get(seen, path) || !member_is(baseline, "runner", "jest"))
			put_flag(set, path, true);
		put_flag(seen, path, true);
	}
}

/* Returns the set of paths that setup and the tests opened, or NULL if that was not recorded. */
static json_t *
opened_paths(const json_t *request, const struct change *change)
{
	json_auto_t *opened = json_object();

	add_paths(opened, get(request, "setupOpened"), NULL);
	each_item (check, get(request, "checks")) {
		const char *name = get_string(check, "name");

		if (!array_holds_string(change->test_checks, name) && !equal(name, "task-check") &&
		    !equal(kind_of_check(name), "build"))
			continue;
		if (!get(check, "opened"))
			return NULL;
		add_paths(opened, get(check, "opened"), get(get(change->record, "checks"), name));
	}
	return json_incref(opened);
}

/* If the change has source code, that code has to be opened.  An opened test is not enough. */
static const char *
judge_reading(const json_t *request, const json_t *opened, json_t *unread)
{
	bool has_code = false, code_read = false, any_read = false;

	each_item (item, get(request, "changedPaths")) {
		const char *path = json_string_value(item);
		bool read = get(opened, path), code = is_source_file(path) && !is_test_file(path);

		if (is_document(path) || array_holds(get(request, "removedPaths"), item))
			continue;
		has_code |= code;
		code_read |= code && read;
		any_read |= read;
		if (!read && is_source_file(path))
			json_array_append(unread, item);
	}
	return (has_code ? code_read : any_read) ? "exercised" : "untested";
}

static void
fail_by_rule(json_t *answer, const char *rule, const char *why, const json_t *ids)
{
	auto_free char *reason = xformat("%s: %s", rule, why);

	put_string(answer, "failureClass", "gate");
	put_string(answer, "failedCheck", rule);
	put_string(answer, "reason", reason);
	put_new(answer, "failingIds", masked_ids(ids));
	put_string(answer, "failureFingerprint", digest_bytes(reason, strlen(reason)).hex);
}

/* At this point `attention` holds only the two kinds that `protectTests` forbids. */
static void
protect_tests(json_t *answer, const json_t *changed, const json_t *gone)
{
	const json_t *first = get_path(answer, "attention.0");
	auto_free char *why = NULL;

	if (!first)
		return;
	why = xformat("%s: %s",
	    member_is(first, "kind", "tests_changed") ? "the tests as they were fail on this code"
						      : "tests that passed before no longer run",
	    get_string(first, "detail"));
	fail_by_rule(answer, "protect-tests", why, json_array_size(changed) ? changed : gone);
}

/* If a run was made twice, each check keeps the result with fewer failures. */
static json_t *
readings_of_run(const json_t *request, const char *run)
{
	auto_free char *first = xformat("%sChecks", run), *second = xformat("%sChecksAgain", run);
	json_auto_t *again = readings_of(get(request, second));
	json_t *readings = readings_of(get(request, first));

	each_member (name, reading, again) {
		const json_t *other = get(readings, name);

		if (other && !get_flag(other, "green") &&
		    (get_flag(reading, "green") ||
			(get_flag(reading, "complete") &&
			    (!get_flag(other, "complete") ||
				json_object_size(get(reading, "failures")) <
				    json_object_size(get(other, "failures"))))))
			put(readings, name, reading);
	}
	return readings;
}

/* The gate has not run yet, so this assumes that only the parent's failures will recur. */
static json_t *
readings_expected(const struct change *change, const json_t *new_tests, const json_t *old_tests)
{
	json_auto_t *ran = json_copy((json_t *)new_tests);
	json_t *readings = json_object();

	json_object_update(ran, (json_t *)old_tests);
	each_member (name, reading, ran) {
		json_t *failures = json_object();

		each_item (id, get(get(get(change->record, "checks"), name), "failing_ids"))
			if (json_is_string(id))
				put_flag(failures, json_string_value(id), true);
		put_new(readings, name, json_pack("{so}", "failures", failures));
	}
	return readings;
}

static void
note_shared(const struct change *change, json_t *answer, json_t *changed)
{
	const char *path = json_string_value(json_array_get(change->shared, 0));
	auto_free char *words = NULL, *lost = NULL;

	if (!path)
		return;
	words = xformat(
	    "tests share a file with the code (%.200s), so they were not tried apart", path);
	lost = xformat("tests inside %.150s were edited, and cannot be tried apart", path);
	put_string(answer, "evidence", words);
	if (change->shared_lost)
		push_string(changed, lost);
}

/* Returns the name of an extra run that has to be repeated before it is trusted, or NULL. */
static const char *
judge_tests(const json_t *request, const struct change *change, json_t *answer)
{
	bool is_gated = get(request, "checks"), old_tests_fail;
	json_auto_t *new_tests = readings_of_run(request, "newTests");
	json_auto_t *old_tests = readings_of_run(request, "oldTests");
	json_auto_t *proof = is_gated ? readings_of(get(request, "checks"))
				      : readings_expected(change, new_tests, old_tests);
	json_auto_t *all_changed = json_array(), *all_gone = json_array(), *proven = NULL;
	json_auto_t *changed = tests_changed(request, change, proof, old_tests, all_changed);
	json_auto_t *gone = is_gated ? tests_gone(change, proof, all_gone) : NULL;
	json_auto_t *index = index_new(changed), *weak = NULL;
	json_auto_t *without_assertion = tests_without_assertion(change->texts);
	struct trial trial = { request, change, proof, new_tests, index, without_assertion };

	json_array_extend(all_changed, changed);
	json_array_extend(all_gone, gone);
	old_tests_fail = json_array_size(all_changed);
	note_shared(change, answer, all_changed);
	trial.weakened = json_array_size(all_changed);
	proven = experiments_are_on(request) ? demonstrated_by(&trial) : NULL;
	put_new(answer, "provenBy", masked_ids(proven));
	attention_add(get(answer, "attention"), "tests_changed", all_changed, add_item);
	attention_add(get(answer, "attention"), "tests_gone", all_gone, add_item);
	if (is_gated && get_flag(request, "protectTests"))
		protect_tests(answer, changed, gone);
	weak = tests_weak(change, proof, without_assertion, get_path(answer, "attention.0"));
	attention_add(get(answer, "attention"), "tests_weak", weak, add_item);
	return run_in_doubt(request, json_array_size(proven), old_tests_fail);
}

static void
judge_green(const json_t *request, const struct change *change, json_t *answer)
{
	json_auto_t *unread = json_array(), *opened = opened_paths(request, change);

	if (opened)
		put_string(answer, "proof", judge_reading(request, opened, unread));
	attention_add(get(answer, "attention"), "unread", unread, add_item);
	if (get_path(answer, "provenBy.0"))
		put_string(answer, "proof", "demonstrated");
	else if (get_flag(request, "requireTest") && !get(answer, "reason") &&
	    get_path(request, "changedPaths.0"))
		fail_by_rule(answer, "require-test",
		    "no test fails without this change and passes with it; add one, in a test file",
		    NULL);
}

static bool
has_all_runs(const json_t *request, const struct change *change, struct status *status)
{
	bool asks = get_flag(request, "asksForRuns");

	return was_run(request, "checks",
		   asks || !get(request, "checks") ? NULL : json_incref(change->test_checks),
		   status) &&
	    was_run(request, "newTestsChecks", asks ? NULL : checks_for_new_tests(change, request),
		status) &&
	    was_run(request, "oldTestsChecks", asks ? NULL : checks_for_old_tests(change, request),
		status);
}

json_t *
evidence_decide(const json_t *request, struct status *status)
{
	auto_change struct change change = { 0 };
	json_auto_t *answer = NULL;
	const char *in_doubt;
	json_t *next;

	if (!change_read(&change, request, status) || !has_all_runs(request, &change, status))
		return NULL;
	answer = json_pack("{sn sn s[] s[] sO}", "outcome", "proof", "provenBy", "attention",
	    "sharedPaths", change.shared);
	in_doubt = judge_tests(request, &change, answer);
	if (get_flag(request, "asksForRuns") && (next = next_run(&change, request, in_doubt))) {
		status->code = EXIT_NO;
		return json_pack("{so}", "nextRun", next);
	}
	attention_add(get(answer, "attention"), "gate_changed", change.gate_changed, add_item);
	if (get(request, "checks"))
		judge_green(request, &change, answer);
	put_string(answer, "outcome", get(answer, "reason") ? "failed" : "passed");
	if (get(answer, "reason"))
		status->code = EXIT_NO;
	return json_incref(answer);
}
