#include "policy/profile/blame.h"

#include <string.h>

#include "base/secret.h"
#include "base/text.h"
#include "policy/profile/commands_record.h"
#include "policy/profile/targets.h"
#include "policy/runner/failures.h"
#include "policy/runner/test_id.h"

/*
 * A task's own check and the setup command have no baseline, so their failures are never excused.
 */
#define NEVER_EXCUSED "task-check setup"

/* Returns the parent's baseline for the check of that name, or NULL if there is none. */
static const json_t *
baseline_for(const json_t *request, const json_t *record, const char *name)
{
	const json_t *named = get(get(record, "checks"), name);

	if (among(name, NEVER_EXCUSED) || !record_is_readable(record) ||
	    !member_is(record, "revision", get_string(request, "baseSha")))
		return NULL;
	return named ? named : get(record, "baseline");
}

static void
add_known(json_t *known, const json_t *ids)
{
	each_item (id, ids)
		if (json_is_string(id))
			put_flag(known, json_string_value(id), true);
}

/*
 * Returns the set of failures that are not new.  For a red check, the baseline counts only if named
 * tests explain all of its failure.  For a check that exits 0, any failure that the parent also
 * reported is not new.
 */
static json_t *
known_failures(const json_t *baseline, bool green)
{
	json_t *known = json_object();

	if (green || get_flag(baseline, "attributable"))
		add_known(known, get(baseline, "failing_ids"));
	if (green)
		add_known(known, get(baseline, "unheeded_ids"));
	return known;
}

/* Adds the ids that cannot be excused, and returns why the first cannot, or NULL. */
static char *
blame_ids(const json_t *request, const json_t *baseline, const json_t *verdict)
{
	bool green = check_is_green(get(verdict, "check"));
	json_auto_t *known = known_failures(baseline, green);
	auto_buf struct buf first = { 0 };
	json_t *ids = get(verdict, "ids");
	const char *why = NULL;

	each_member (id, failure, get_path(verdict, "reading.failures")) {
		const char *own;

		if (!get(known, id))
			own = green ? ", though the check exits 0" : "";
		else if (any_target_names(get(request, "targets"), id))
			own = ", and is a target";
		else if (!green && failure_lies_in_any(failure, get(request, "changedPaths")))
			own = ", and its file was changed";
		else
			continue;
		push_string(ids, id);
		if (!why) {
			why = own;
			add_masked(&first, id, strlen(id));
		}
	}
	if (json_array_size(ids) > 1)
		return xformat("%.300s fails%s (and %zu more)", buf_string(&first), why,
		    json_array_size(ids) - 1);
	return why ? xformat("%.300s fails%s", buf_string(&first), why) : NULL;
}

static char *
blame_count(const json_t *request, const json_t *baseline, const json_t *reading)
{
	long long before = get_integer(baseline, "tests_run", 0);
	long long now = get_integer(reading, "testsRun", -1);

	/* An older record does not say how many of its tests were only expected to fail. */
	if (now >= 0 && get(baseline, "tests_waived")) {
		before -= get_integer(baseline, "tests_waived", 0);
		now -= get_integer(reading, "testsWaived", 0);
	}
	if (get_flag(request, "allowFewerTests") || before <= 0 || now >= before)
		return NULL;
	if (!get(reading, "testsRun"))
		return xformat("gave no count of tests, where the baseline ran %lld", before);
	return xformat("ran fewer tests than the baseline: %lld of %lld", now, before);
}

/* Returns why the change is blamed for this check, or NULL if it is not. */
static char *
blame(const json_t *request, const json_t *baseline, const json_t *verdict)
{
	const json_t *check = get(verdict, "check"), *reading = get(verdict, "reading");
	bool green = check_is_green(check);
	/* An older record does not say what a green check reported. */
	bool heeds =
	    !green || !baseline || get(baseline, "tests_failed") || !get_flag(baseline, "ran");
	auto_free char *named = heeds ? blame_ids(request, baseline, verdict) : NULL;
	long long failed = get_integer(reading, "testsFailed", 0);

	if (get_flag(check, "timedOut"))
		return xstrdup("timed out");
	if (named)
		return xstrdup(named);
	if (!green && get_flag(reading, "unreadable"))
		return xstrdup("failed, and a line of its output is too long to read");
	if (!green &&
	    !(get_flag(reading, "complete") && json_object_size(get(reading, "failures"))))
		return xformat("ended with %lld, and not by named tests alone",
		    get_integer(check, "exitCode", -1));
	if (green && heeds && failed > get_integer(baseline, "tests_failed", 0))
		return xformat("exits 0, though its runner reports %lld failed", failed);
	return blame_count(request, baseline, reading);
}

/* Conflict markers fail the gate even in a file that no check reads. */
static void
blame_markers(const json_t *paths, json_t *verdicts)
{
	auto_buf struct buf why = { 0 };

	if (!json_array_size(paths))
		return;
	buf_printf(&why, "left in %.300s", json_string_value(json_array_get(paths, 0)));
	if (json_array_size(paths) > 1)
		buf_printf(&why, " (and %zu more)", json_array_size(paths) - 1);
	json_array_append_new(verdicts,
	    json_pack("{s{ss} s{sO} so s[]}", "check", "name", CONFLICT_MARKERS, "reading",
		"failureFingerprint", paths, "why", string_from_buf(&why), "ids"));
}

json_t *
blame_checks(const json_t *request, const json_t *record, const json_t *checks)
{
	json_t *verdicts = json_array(), *unproven = json_array();
	bool any_red = false;

	blame_markers(get(request, "markedPaths"), verdicts);
	each_item (check, checks) {
		const json_t *baseline = baseline_for(request, record, get_string(check, "name"));
		json_t *verdict = json_pack("{sO so sO? s[]}", "check", check, "reading",
		    failures_read(check), "baseline", baseline, "ids");
		auto_free char *why = blame(request, baseline, verdict);

		put_string(verdict, "why", why);
		json_array_append_new(verdicts, verdict);
	}
	each_item (verdict, verdicts)
		any_red |= get(verdict, "why") != NULL;
	/*
	 * Targets are judged only if nothing is red, since a failure may have kept them from
	 * running.
	 */
	if (!any_red)
		targets_judge(get(request, "targets"), record, verdicts, unproven);
	return json_pack("{so so}", "verdicts", verdicts, "unproven", unproven);
}
