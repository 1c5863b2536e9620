#include "policy/profile/targets.h"

#include <string.h>

#include "base/secret.h"
#include "base/text.h"
#include "policy/profile/commands_record.h"
#include "policy/runner/test_id.h"

static bool
names_any(const char *target, const json_t *ids)
{
	json_auto_t *named = named_by_target(target, ids);

	return json_array_size(named);
}

/* A target may be a whole file, so only tests that the parent did not skip count. */
static bool
is_newly_skipped(const char *target, const json_t *verdict)
{
	const json_t *before = get_path(verdict, "baseline.skipped_ids");
	json_auto_t *skipped = named_by_target(target, get_path(verdict, "reading.skippedIds"));
	json_auto_t *known = index_new(before);

	each_item (id, skipped)
		if (before && !index_holds(known, json_string_value(id)))
			return true;
	return false;
}

static bool
runs_no_tests(const json_t *verdict)
{
	return !get_path(verdict, "reading.testsRun") && !get_path(verdict, "reading.runner") &&
	    !equal(kind_of_check(get_string(get(verdict, "check"), "name")), "test");
}

/* Whether the check's output would have named the target if the target had passed. */
static bool
would_show(const char *target, const json_t *verdict)
{
	const json_t *reading = get(verdict, "reading");

	return get_flag(reading, "passesNamed") &&
	    target_would_show(target, get(reading, "passedIds"));
}

/* Whether every recorded check has a verdict.  A caller may have run only part of the gate. */
static bool
is_whole_gate(const json_t *record, const json_t *verdicts)
{
	json_auto_t *names = json_object();

	each_item (verdict, verdicts)
		put_flag(names, get_string(get(verdict, "check"), "name"), true);
	each_member (name, baseline, get(record, "checks"))
		if (!get(names, name))
			return false;
	return true;
}

static void
blame_target(json_t *verdict, const char *target, const char *what)
{
	auto_buf struct buf shown = { 0 };
	auto_free char *why = NULL;

	add_masked(&shown, target, strlen(target));
	why = xformat("the target %.300s %s", buf_string(&shown), what);
	if (!get(verdict, "why"))
		put_string(verdict, "why", why);
	push_string(get(verdict, "ids"), target);
}

static void
judge_target(const char *target, bool whole_gate, json_t *verdicts, json_t *unproven)
{
	json_t *skipped_in = NULL, *left_from = NULL, *absent_from = NULL;
	bool passed = false, may_hide = !whole_gate;

	each_item (verdict, verdicts) {
		if (is_newly_skipped(target, verdict)) {
			blame_target(verdict, target, "is skipped or expected to fail");
			return;
		}
		passed |= names_any(target, get_path(verdict, "reading.passedIds"));
		if (names_any(target, get_path(verdict, "reading.skippedIds")))
			skipped_in = verdict;
		if (!would_show(target, verdict))
			may_hide |= !runs_no_tests(verdict);
		else if (names_any(target, get_path(verdict, "baseline.failing_ids")) ||
		    names_any(target, get_path(verdict, "baseline.passed_ids")))
			left_from = verdict;
		else if (!absent_from)
			absent_from = verdict;
	}
	if (passed)
		return;
	if (skipped_in && would_show(target, skipped_in))
		blame_target(skipped_in, target, "is skipped or expected to fail");
	else if (left_from || (absent_from && !may_hide))
		blame_target(left_from ? left_from : absent_from, target, "did not run");
	else
		push_string(unproven, target);
}

void
targets_judge(const json_t *targets, const json_t *record, json_t *verdicts, json_t *unproven)
{
	bool whole_gate = is_whole_gate(record, verdicts);

	each_item (target, targets)
		if (json_string_length(target))
			judge_target(json_string_value(target), whole_gate, verdicts, unproven);
}
