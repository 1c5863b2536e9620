#include "policy/evidence/evidence.h"

#include <string.h>

#include "base/digest.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/evidence/demonstrated.h"
#include "policy/evidence/experiments.h"
#include "policy/evidence/weakened.h"
#include "policy/path_kind.h"
#include "policy/profile/commands_record.h"
#include "policy/profile/default_gate.h"
#include "policy/runner/failures.h"
#include "policy/runner/test_id.h"

enum {
	MOST_IN_A_DETAIL = 10,
	MOST_IDS = 100,
};

/* A run that is missing must not read as one that found nothing.  It takes `names`. */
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
shown(const json_t *ids, size_t most)
{
	json_t *some = json_array();

	each_item (id, ids)
		if (id_index < most)
			json_array_append_new(some, json_masked(id));
	return some;
}

static void
add_attention(json_t *answer, const char *kind, const json_t *items)
{
	json_auto_t *some = shown(items, MOST_IN_A_DETAIL);
	auto_buf struct buf text = { 0 }, detail = { 0 };

	if (!json_array_size(items))
		return;
	each_item (item, some)
		buf_printf(&text, "%s%.200s", item_index ? ", " : "", json_string_value(item));
	if (json_array_size(items) > MOST_IN_A_DETAIL)
		buf_printf(&text, " (and %zu more)", json_array_size(items) - MOST_IN_A_DETAIL);
	add_printable(&detail, text.data, text.length);
	json_array_append_new(get(answer, "attention"),
	    json_pack("{ss so}", "kind", kind, "detail", string_from_buf(&detail)));
}

static void
add_paths(json_t *set, const json_t *paths)
{
	each_item (path, paths)
		put_flag(set, json_string_value(path), true);
}

/* What setup and the tests opened, or NULL if that was not watched. */
static json_t *
opened_paths(const json_t *request, const struct change *change)
{
	json_auto_t *opened = json_object();

	add_paths(opened, get(request, "setupOpened"));
	each_item (check, get(request, "checks")) {
		const char *name = get_string(check, "name");

		if (!array_holds_string(change->test_checks, name) && !equal(name, "task-check") &&
		    !equal(kind_of_check(name), "build"))
			continue;
		if (!get(check, "opened"))
			return NULL;
		add_paths(opened, get(check, "opened"));
	}
	return json_incref(opened);
}

/* A test or a manifest that was read says nothing for code beside it that was not. */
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
send_back(json_t *answer, const char *rule, const char *why, const json_t *ids)
{
	auto_free char *reason = xformat("%s: %s", rule, why);

	put_string(answer, "failureClass", "gate");
	put_string(answer, "failedCheck", rule);
	put_string(answer, "reason", reason);
	put_new(answer, "failingIds", shown(ids, MOST_IDS));
	put_string(answer, "failureFingerprint", digest_bytes(reason, strlen(reason)).hex);
}

/* The attention so far is that which `protectTests` forbids. */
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
	send_back(answer, "protect-tests", why, json_array_size(changed) ? changed : gone);
}

static void
judge_tests(const json_t *request, const struct change *change, json_t *answer)
{
	json_auto_t *proof = readings_of(get(request, "checks"));
	json_auto_t *new_tests = readings_of(get(request, "newTestsChecks"));
	json_auto_t *old_tests = readings_of(get(request, "oldTestsChecks"));
	json_auto_t *all_changed = json_array(), *all_gone = json_array(), *proven = NULL;
	json_auto_t *changed = tests_changed(request, proof, old_tests, all_changed);
	json_auto_t *gone = tests_gone(change, proof, all_gone), *index = index_new(changed);
	struct trial trial = { request, change, proof, new_tests, index };

	json_array_extend(all_changed, changed);
	json_array_extend(all_gone, gone);
	trial.weakened = json_array_size(all_changed) || change->shared_lost;
	proven = experiments_are_on(request) ? demonstrated_by(&trial) : NULL;
	put_new(answer, "provenBy", shown(proven, MOST_IDS));
	add_attention(answer, "tests_changed", all_changed);
	add_attention(answer, "tests_gone", all_gone);
	if (get_flag(request, "protectTests"))
		protect_tests(answer, changed, gone);
}

json_t *
evidence_decide(const json_t *request, struct status *status)
{
	auto_change struct change change = { 0 };
	json_auto_t *unread = json_array(), *opened = NULL;
	json_t *answer;

	if (!change_read(&change, request, status) ||
	    !was_run(request, "checks", json_incref(change.test_checks), status) ||
	    !was_run(request, "newTestsChecks", checks_for_new_tests(&change, request), status) ||
	    !was_run(request, "oldTestsChecks", checks_for_old_tests(&change, request), status))
		return NULL;
	answer = json_pack(
	    "{sn s[] s[] sO}", "proof", "provenBy", "attention", "sharedPaths", change.shared);
	judge_tests(request, &change, answer);
	if ((opened = opened_paths(request, &change)))
		put_string(answer, "proof", judge_reading(request, opened, unread));
	add_attention(answer, "gate_changed", change.gate_changed);
	add_attention(answer, "unread", unread);
	if (get_path(answer, "provenBy.0"))
		put_string(answer, "proof", "demonstrated");
	else if (get_flag(request, "requireTest") && !get(answer, "reason"))
		send_back(answer, "require-test",
		    "no test fails without this change and passes with it; add one, in a test file",
		    NULL);
	if (get(answer, "reason"))
		status->code = EXIT_NO;
	return answer;
}
