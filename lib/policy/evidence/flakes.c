#include "policy/evidence/flakes.h"

#include <string.h>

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

/* What is held against one proof: the verdict of each test by its id, else of a check by its name.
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

/* The ids that gave both results, as keys.  A proof is {verdicts, reds}. */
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

/* A file that only gained lines still has its old tests as they were. */
static bool
only_grew(const json_t *text)
{
	json_auto_t *before = lines_of(get_string_or(text, "before", ""));
	json_auto_t *after = lines_of(get_string_or(text, "after", ""));
	json_auto_t *lost = lines_missing(before, after);

	return json_array_size(before) && !json_array_size(lost);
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
		    !(only_grew(text) &&
			(passed ||
			    is_written_in(
				get_string(text, "before"), get_string(failure, "name")))))
			return true;
	}
	return false;
}

/* Why the last proof's red stands, or NULL if it is to be proved again. */
static const char *
why_red_stands(const json_t *request, const json_t *reds, const json_t *flaky)
{
	size_t retries = json_array_size(get(request, "proofs")) - 1;
	bool alone = !get_flag(json_array_get(get(request, "proofs"), retries), "inCompany");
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

/* A flake fails alone too, so that starts the count again. */
static long long
count_company_failures(const json_t *request, const json_t *proofs, const json_t *flaky)
{
	const json_t *given = get(request, "proofs");
	long long count = get_integer(request, "companyFailures", 0);

	each_item (proof, proofs)
		each_member (id, red, get(proof, "reds"))
			if (!get_flag(json_array_get(given, proof_index), "inCompany") &&
			    get(flaky, id))
				return 0;
	return count +
	    (get_flag(json_array_get(given, 0), "inCompany") &&
		json_object_size(get_path(proofs, "0.reds")) && get_path(proofs, "1.reds") &&
		!json_object_size(get_path(proofs, "1.reds")));
}

static void
put_flaky(json_t *answer, const json_t *request, const json_t *flaky)
{
	json_auto_t *ids = ids_of(flaky), *known = json_array();

	json_array_extend(known, get(request, "knownFlaky"));
	each_member (id, present, flaky)
		if (!is_known_flaky(request, id))
			push_string(known, key_of(id).hex);
	put_new(answer, "flaky", json_masked(ids));
	put(answer, "knownFlaky", known);
}

json_t *
flakes_decide(const json_t *request, struct status *status)
{
	json_auto_t *record =
	    get_flag(request, "baseline") ? json_null() : record_of(request, status);
	json_auto_t *proofs = json_array(), *flaky = NULL;
	const json_t *reds = NULL;
	const char *stands;
	long long in_company;
	json_t *answer;

	if (!record)
		return NULL;
	each_item (proof, get(request, "proofs")) {
		json_auto_t *blame = NULL;

		if (!checks_have_ended(get(proof, "checks"), status))
			return NULL;
		blame = blame_checks(request, record, get(proof, "checks"));
		put_new(blame, "reds", reds_of(get(blame, "verdicts")));
		json_array_append(proofs, blame);
		reds = get(blame, "reds");
	}
	if (!reds)
		return bad_input(status, "proofs: expected at least one");
	flaky = find_flaky(proofs);
	stands = json_object_size(reds) ? why_red_stands(request, reds, flaky) : NULL;
	in_company = count_company_failures(request, proofs, flaky);
	answer = json_pack("{ss ss?}", "verdict",
	    !json_object_size(reds) ? "green"
		: stands            ? "red"
				    : "again",
	    "reason", stands);
	put_flaky(answer, request, flaky);
	put_number(answer, "companyFailures", (double)in_company);
	put_flag(answer, "oneAtATime", in_company > COMPANY_FAILURES_ALLOWED);
	if (json_object_size(reds))
		status->code = EXIT_NO;
	return answer;
}
