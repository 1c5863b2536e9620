#include "policy/profile/attribute.h"

#include <string.h>

#include "base/digest.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/profile/blame.h"
#include "policy/profile/commands_record.h"
#include "policy/runner/failures.h"

static void
describe_first(json_t *answer, const json_t *verdict)
{
	const json_t *check = get(verdict, "check");
	auto_free char *line =
	    xformat("%s: %s", get_string(check, "name"), get_string(verdict, "why"));
	auto_buf struct buf reason = { 0 };

	add_printable(&reason, line, strlen(line));
	put_string(answer, "failureClass", "gate");
	put(answer, "failedCheck", get(check, "name"));
	put(answer, "logFile", get(check, "outputFile"));
	put_new(answer, "reason", string_from_buf(&reason));
	if (get(check, "output") && !check_is_green(check) && !get_path(verdict, "ids.0"))
		put_new(answer, "evidence", check_last_lines(check));
}

/* The ids are masked, because the answer goes into prompts and reports. */
static void
show_ids(json_t *shown, const json_t *ids)
{
	each_item (id, ids)
		json_array_append_new(shown, json_masked(id));
}

/* A check that exits 0 has no failure fingerprint, so its blamed ids or its count stand in. */
static const json_t *
print_of(const json_t *verdict)
{
	const json_t *reading = get(verdict, "reading");

	if (get(reading, "failureFingerprint"))
		return get(reading, "failureFingerprint");
	return json_array_size(get(verdict, "ids")) ? get(verdict, "ids")
						    : get(reading, "testsRun");
}

/* `prints` collects, by check name, the fingerprint of each check that the change made red. */
static void
report(const json_t *verdict, json_t *answer, json_t *prints)
{
	const json_t *check = get(verdict, "check");

	if (get(verdict, "why")) {
		if (!get(answer, "failedCheck"))
			describe_first(answer, verdict);
		json_array_append(get(answer, "introduced_checks"), get(check, "name"));
		show_ids(get(answer, "failingIds"), get(verdict, "ids"));
		put(prints, get_string(check, "name"), print_of(verdict));
	} else if (!check_is_green(check)) {
		json_array_append(get(answer, "pre_red_checks"), get(check, "name"));
		show_ids(get(answer, "pre_red"), get_path(verdict, "reading.failingIds"));
	}
}

json_t *
attribute_decide(const json_t *request, struct status *status)
{
	json_auto_t *record = record_of(request, status), *prints = json_object(), *blame = NULL;
	json_auto_t *answer = json_pack("{s[] s[] s[] sn sn sn sn s[] sn sn s[]}", "pre_red",
	    "pre_red_checks", "introduced_checks", "baseline_line", "failureClass", "failedCheck",
	    "failureFingerprint", "failingIds", "logFile", "reason", "notProven");
	auto_free char *line = NULL;

	if (!record || !checks_have_ended(get(request, "checks"), status))
		return NULL;
	blame = blame_checks(request, record, get(request, "checks"));
	each_item (verdict, get(blame, "verdicts"))
		report(verdict, answer, prints);
	json_array_extend(get(answer, "notProven"), get(answer, "pre_red"));
	show_ids(get(answer, "notProven"), get(blame, "unproven"));
	line = xformat("baseline: %zu pre-existing failing check(s) (not blocking), "
		       "%zu introduced (blocking)",
	    json_array_size(get(answer, "pre_red_checks")),
	    json_array_size(get(answer, "introduced_checks")));
	put_string(answer, "baseline_line", line);
	if (json_object_size(prints)) {
		put_string(answer, "failureFingerprint", digest_json(prints).hex);
		status->code = EXIT_NO;
	}
	return json_incref(answer);
}
