#include "policy/profile/attribute.h"

#include <ctype.h>
#include <string.h>

#include "base/digest.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/profile/commands_record.h"
#include "policy/runner/failures.h"

/* A task's own check, and the setup command, have no past to be compared with. */
#define NEVER_EXCUSED "task-check setup"

static const json_t *
baseline_for(const json_t *request, const char *name)
{
	const json_t *record = get(request, "record"), *named = get(get(record, "checks"), name);

	if (among(name, NEVER_EXCUSED) || !record_is_readable(record) ||
	    !member_is(record, "revision", get_string(request, "baseSha")))
		return NULL;
	return named ? named : get(record, "baseline");
}

static bool
in_word(char c)
{
	return isalnum((unsigned char)c) || c == '_';
}

/* A target may be only part of an id, such as a test's name or its file. */
static bool
is_target(const char *id, const json_t *targets)
{
	each_item (item, targets) {
		const char *target = json_string_value(item);

		for (const char *at = id; *target && (at = strstr(at, target)); at++)
			if ((at == id || !in_word(at[-1])) && !in_word(at[strlen(target)]))
				return true;
	}
	return false;
}

static bool
lies_in_any(const json_t *failure, const json_t *paths)
{
	each_item (path, paths)
		if (failure_lies_in(failure, json_string_value(path)))
			return true;
	return false;
}

/* Adds the ids that cannot be excused, and returns why the first cannot, or NULL. */
static char *
blame_ids(const json_t *request, const json_t *baseline, const json_t *reading, json_t *ids)
{
	json_auto_t *known = json_object();
	char *reason = NULL;

	each_item (id, get(baseline, "failing_ids"))
		if (json_is_string(id) && get_flag(baseline, "attributable"))
			put_flag(known, json_string_value(id), true);
	each_member (id, failure, get(reading, "failures")) {
		const char *why;

		if (!get(known, id))
			why = "";
		else if (is_target(id, get(request, "targets")))
			why = ", and is a target";
		else if (lies_in_any(failure, get(request, "changedPaths")))
			why = ", and its file was changed";
		else
			continue;
		push_string(ids, id);
		if (!reason) {
			auto_buf struct buf shown = { 0 };

			add_masked(&shown, id, strlen(id));
			reason = xformat("%.300s fails%s", buf_string(&shown), why);
		}
	}
	return reason;
}

static char *
blame_count(const json_t *request, const json_t *baseline, const json_t *reading)
{
	long long before = get_integer(baseline, "tests_run", 0);
	long long now = get_integer(reading, "testsRun", -1);

	if (get_flag(request, "allowFewerTests") || before <= 0 || now >= before)
		return NULL;
	if (now < 0)
		return xformat("gave no count of tests, where the baseline ran %lld", before);
	return xformat("ran fewer tests than the baseline: %lld of %lld", now, before);
}

/* Why the check is introduced, or NULL if it is not. */
static char *
blame(const json_t *request, const json_t *check, const json_t *reading, json_t *ids)
{
	const json_t *baseline = baseline_for(request, get_string(check, "name"));
	auto_free char *named = blame_ids(request, baseline, reading, ids);
	bool by_tests = get_flag(reading, "complete") && json_object_size(get(reading, "failures"));

	if (get_flag(check, "timedOut"))
		return xstrdup("timed out");
	if (named && json_array_size(ids) > 1)
		return xformat("%s (and %zu more)", named, json_array_size(ids) - 1);
	if (named)
		return xstrdup(named);
	if (!check_is_green(check) && get_flag(reading, "unreadable"))
		return xstrdup("failed, and a line of its output is too long to read");
	if (!check_is_green(check) && !by_tests)
		return xformat("ended with %lld, and not by named tests alone",
		    get_integer(check, "exitCode", -1));
	return blame_count(request, baseline, reading);
}

static void
describe_first(json_t *answer, const json_t *check, const char *why)
{
	auto_free char *line = xformat("%s: %s", get_string(check, "name"), why);
	auto_buf struct buf reason = { 0 };

	add_printable(&reason, line, strlen(line));
	put_string(answer, "failureClass", "gate");
	put(answer, "failedCheck", get(check, "name"));
	put(answer, "logFile", get(check, "outputFile"));
	put_new(answer, "reason", string_from_buf(&reason));
}

/* An answer goes into prompts and reports. */
static void
show_ids(json_t *shown, const json_t *ids)
{
	each_item (id, ids)
		json_array_append_new(shown, json_masked(id));
}

/* `prints` gathers, by name, what each introduced check adds to the fingerprint. */
static void
judge(const json_t *request, const json_t *check, json_t *answer, json_t *prints)
{
	json_auto_t *reading = failures_read(check), *ids = json_array();
	auto_free char *why = blame(request, check, reading, ids);
	const json_t *print = get(reading, "failureFingerprint");

	if (why) {
		if (!get(answer, "failedCheck"))
			describe_first(answer, check, why);
		json_array_append(get(answer, "introduced_checks"), get(check, "name"));
		show_ids(get(answer, "failingIds"), ids);
		put(prints, get_string(check, "name"), print ? print : get(reading, "testsRun"));
	} else if (!check_is_green(check)) {
		json_array_append(get(answer, "pre_red_checks"), get(check, "name"));
		show_ids(get(answer, "pre_red"), get(reading, "failingIds"));
	}
}

/* Markers are red in a file that no check reads, too. */
static void
judge_markers(const json_t *paths, json_t *answer, json_t *prints)
{
	json_auto_t *check = json_pack("{ss}", "name", "conflict-markers");
	auto_buf struct buf why = { 0 };

	if (!json_array_size(paths))
		return;
	buf_printf(&why, "left in %.300s", json_string_value(json_array_get(paths, 0)));
	if (json_array_size(paths) > 1)
		buf_printf(&why, " (and %zu more)", json_array_size(paths) - 1);
	describe_first(answer, check, why.data);
	json_array_append(get(answer, "introduced_checks"), get(check, "name"));
	put(prints, get_string(check, "name"), paths);
}

json_t *
attribute_decide(const json_t *given, struct status *status)
{
	json_auto_t *request = json_copy((json_t *)given), *record = record_of(given, status);
	json_auto_t *prints = json_object();
	json_auto_t *answer = json_pack("{s[] s[] s[] sn sn sn sn s[] sn sn}", "pre_red",
	    "pre_red_checks", "introduced_checks", "baseline_line", "failureClass", "failedCheck",
	    "failureFingerprint", "failingIds", "logFile", "reason");
	auto_free char *line = NULL;

	if (!record || !checks_have_ended(get(request, "checks"), status))
		return NULL;
	put(request, "record", record);
	judge_markers(get(request, "markedPaths"), answer, prints);
	each_item (check, get(request, "checks"))
		judge(request, check, answer, prints);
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
