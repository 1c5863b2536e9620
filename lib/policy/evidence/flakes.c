#include "policy/evidence/flakes.h"

#include <string.h>

#include "base/containers.h"
#include "base/digest.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/evidence/diff.h"
#include "policy/path_kind.h"
#include "policy/profile/blame.h"
#include "policy/profile/commands_record.h"
#include "policy/runner/failures.h"
#include "policy/runner/test_id.h"

enum {
	MOST_RETRIES = 4,
	COMPANY_FAILURES_ALLOWED = 2,
	KEY_LENGTH = 16,
};

static struct digest
key_of(const char *id)
{
	struct digest key = digest_bytes(id, strlen(id));

	key.hex[KEY_LENGTH] = '\0';
	return key;
}

bool
is_known_flaky(const json_t *request, const char *id)
{
	return array_holds_string(get(request, "knownFlaky"), key_of(id).hex);
}

bool
gate_runs_one_at_a_time(const json_t *request)
{
	return get_flag(request, "oneAtATime") ||
	    get_integer(request, "companyFailures", 0) > COMPANY_FAILURES_ALLOWED;
}

/*
 * Returns the failures of one proof.  The object maps each failing test's id to its check's
 * verdict.  A failing check that names no test is keyed by the check's name.
 */
static json_t *
reds_of(const json_t *verdicts)
{
	json_t *reds = json_object();

	each_item (verdict, verdicts) {
		if (!get(verdict, "why"))
			continue;
		each_item (id, get(verdict, "ids"))
			put(reds, json_string_value(id), verdict);
		if (!json_array_size(get(verdict, "ids")))
			put(reds, get_string(get(verdict, "check"), "name"), verdict);
	}
	return reds;
}

/* A test that a crash kept from running has not passed. */
static bool
passed_in(const json_t *verdicts, const char *id, const json_t *red)
{
	each_item (verdict, verdicts) {
		const json_t *reading = get(verdict, "reading");

		if (!same_member(get(verdict, "check"), get(red, "check"), "name") ||
		    get(get(reading, "failures"), id))
			continue;
		return !get(verdict, "why") ||
		    (get_flag(reading, "complete") && get(get_path(red, "reading.failures"), id));
	}
	return false;
}

/* Returns the set of ids that both failed and passed.  Each proof is {verdicts, reds}. */
static json_t *
find_flaky(const json_t *proofs)
{
	json_t *flaky = json_object();

	each_item (proof, proofs)
		each_member (id, red, get(proof, "reds"))
			each_item (other, proofs)
				if (other != proof && passed_in(get(other, "verdicts"), id, red))
					put_flag(flaky, id, true);
	return flaky;
}

static bool
is_written_in(const char *text, const char *name)
{
	static const char *const joints[] = { " > ", " › ", "::" };

	for (size_t i = 0; i < COUNT(joints); i++)
		for (const char *joint; (joint = strstr(name, joints[i]));)
			name = joint + strlen(joints[i]);
	return strstr(text, name);
}

static bool
is_tasks_own(const json_t *request, const json_t *texts, const char *id, const json_t *red)
{
	const json_t *failure = get(get_path(red, "reading.failures"), id);
	const json_t *passed = get_path(red, "baseline.passed_ids");
	json_auto_t *existed = failure ? index_new(passed) : NULL;

	if (!failure || is_known_flaky(request, id))
		return false;
	index_add(existed, get_path(red, "baseline.failing_ids"));
	if (passed && !index_holds(existed, id))
		return true;
	each_item (path, get(request, "changedPaths")) {
		const json_t *text = get(texts, json_string_value(path));
		json_auto_t *one = json_pack("[O]", path);

		if (is_test_file(json_string_value(path)) && failure_lies_in_any(failure, one) &&
		    !(lost_no_line(text) &&
			(passed ||
			    is_written_in(
				get_string(text, "before"), get_string(failure, "name")))))
			return true;
	}
	return false;
}

static bool
was_alone(const json_t *request, size_t proof)
{
	return !get_flag(json_array_get(get(request, "proofs"), proof), "inCompany");
}

/* Returns why the last proof's red is final, or NULL if the tree is to be proved again. */
static const char *
why_red_is_final(const json_t *request, const json_t *reds, const json_t *flaky)
{
	size_t retries = json_array_size(get(request, "proofs")) - 1;
	bool alone = was_alone(request, retries);
	json_auto_t *texts = diff_texts(get(request, "diff"));
	bool all_flaky = !get_flag(request, "baseline");

	each_member (id, red, reds) {
		if (get_flag(get(red, "check"), "timedOut"))
			return "timed_out";
		if (member_is(get(red, "check"), "name", CONFLICT_MARKERS))
			return "conflict_markers";
		if (alone && is_tasks_own(request, texts, id, red))
			return "own_test";
		all_flaky = all_flaky && (get(flaky, id) || is_known_flaky(request, id));
	}
	if (!retries || (all_flaky && retries < MOST_RETRIES))
		return NULL;
	return all_flaky ? "retries_spent" : "failed_again";
}

/*
 * `companyFailures` counts how often the gate failed beside other jobs and then passed alone.
 * Other steps update it too, so it is set only when the latest proof changes it: it goes up
 * by one, or back to 0 if a flaky test also failed alone.
 */
static void
put_company_failures(
    json_t *answer, const json_t *request, const json_t *proofs, const json_t *flaky)
{
	each_item (proof, proofs)
		each_member (id, red, get(proof, "reds"))
			if (was_alone(request, proof_index) && get(flaky, id))
				put_number(answer, "companyFailures", 0);
	if (json_array_size(proofs) == 2 && !was_alone(request, 0) &&
	    json_object_size(get_path(proofs, "0.reds")) &&
	    !json_object_size(get_path(proofs, "1.reds")))
		put_number(
		    answer, "companyFailures", get_number(request, "companyFailures", 0) + 1);
	if (get_flag(request, "known"))
		json_object_del(answer, "companyFailures");
	if (gate_runs_one_at_a_time(answer))
		put_flag(answer, "oneAtATime", true);
}

/* Maps the id of each of the task's own tests that was flaky when run alone to its verdict. */
static json_t *
own_flakes(const json_t *request, const json_t *proofs, const json_t *flaky)
{
	json_auto_t *texts = diff_texts(get(request, "diff"));
	json_t *own = json_object();

	each_item (proof, proofs)
		each_member (id, red, get(proof, "reds"))
			if (was_alone(request, proof_index) && get(flaky, id) &&
			    is_tasks_own(request, texts, id, red))
				put(own, id, red);
	return own;
}

/* The task has to fix a flaky test of its own, so such a test is not added to `knownFlaky`. */
static void
put_flaky(json_t *answer, const json_t *request, const json_t *flaky, const json_t *own)
{
	json_auto_t *ids = keys_of(flaky), *known = json_array();

	json_array_extend(known, get(request, "knownFlaky"));
	each_member (id, present, flaky)
		if (!is_known_flaky(request, id) && !get(own, id))
			push_string(known, key_of(id).hex);
	put_new(answer, "flaky", json_masked(ids));
	put(answer, "knownFlaky", known);
}

static void
blame_own_flakes(json_t *answer, const json_t *own)
{
	json_auto_t *ids = keys_of(own), *shown = json_masked(ids);
	const json_t *check = get(get(own, json_string_value(json_array_get(ids, 0))), "check");
	auto_free char *line =
	    xformat("%s: %.300s is flaky: it both failed and passed on this code",
		get_string(check, "name"), json_string_value(json_array_get(shown, 0)));
	auto_buf struct buf reason = { 0 };

	add_printable(&reason, line, strlen(line));
	put_string(answer, "outcome", "failed");
	put_new(answer, "reason", string_from_buf(&reason));
	put_string(answer, "failureClass", "gate");
	put(answer, "failedCheck", get(check, "name"));
	put(answer, "logFile", get(check, "outputFile"));
	put(answer, "failingIds", shown);
	put_string(answer, "failureFingerprint", digest_json(shown).hex);
}

static void
put_time_lost(json_t *answer, const json_t *verdicts)
{
	each_item (verdict, verdicts) {
		const json_t *check = get(verdict, "check");

		if (!get_flag(check, "timedOut"))
			continue;
		put_flag(answer, "timedOut", true);
		put_number(answer, "seconds",
		    get_number(answer, "seconds", 0) + get_number(check, "seconds", 0));
	}
}

static json_t *
judge_proofs(const json_t *request, const json_t *proofs)
{
	const json_t *last = json_array_get(proofs, json_array_size(proofs) - 1);
	json_auto_t *flaky = find_flaky(proofs), *own = NULL;
	bool is_red = json_object_size(get(last, "reds"));
	const char *stands = is_red ? why_red_is_final(request, get(last, "reds"), flaky) : NULL;
	json_t *answer = json_object();

	own = get_flag(request, "baseline") ? NULL : own_flakes(request, proofs, flaky);
	put_string(answer, "outcome", !is_red ? "passed" : stands ? "failed" : NULL);
	put_string(answer, "stands", stands);
	if (is_red && !stands)
		put_flag(answer, "again", true);
	if (!is_red && json_object_size(own))
		blame_own_flakes(answer, own);
	put_flaky(answer, request, flaky, own);
	put_company_failures(answer, request, proofs, flaky);
	put_time_lost(answer, get(last, "verdicts"));
	return answer;
}

json_t *
flakes_decide(const json_t *request, struct status *status)
{
	json_auto_t *record =
	    get_flag(request, "baseline") ? json_null() : record_of(request, status);
	json_auto_t *proofs = json_array();
	json_t *answer;

	if (!record)
		return NULL;
	each_item (proof, get(request, "proofs")) {
		json_t *blame;

		if (!checks_have_ended(get(proof, "checks"), status))
			return NULL;
		blame = blame_checks(request, record, get(proof, "checks"));
		put_new(blame, "reds", reds_of(get(blame, "verdicts")));
		json_array_append_new(proofs, blame);
	}
	if (!json_array_size(proofs))
		return bad_input(status, "proofs: expected at least one");
	answer = judge_proofs(request, proofs);
	if (!member_is(answer, "outcome", "passed"))
		status->code = EXIT_NO;
	return answer;
}
