#include "policy/runner/passes.h"

#include "policy/runner/test_id.h"

static long
count_passes(const json_t *tests)
{
	long count = 0;

	each_item (test, tests)
		count += !get_flag(test, "skipped");
	return count;
}

void
passes_from_text(struct passes *passes, const struct scan *scan, const struct buf *text)
{
	long expected = scan->ran - scan->waived - scan->failed, named;
	struct scan results;
	bool all;

	scan_output(&results, scan->runner, scan->runner->pass_rules, text);
	named = count_passes(results.tests);
	all = scan->counted && (named ? named + results.parents >= expected : scan->ran <= 0);
	each_item (test, results.tests)
		if (get_flag(test, "skipped"))
			add_test(passes->skipped, test, runner_joint(scan->runner));
		else if (all)
			add_test(passes->passed, test, runner_joint(scan->runner));
	passes->expected += expected > 0 ? expected : 0;
	passes->some_unnamed |= !all;
	scan_release(&results);
}

void
passes_from_report(struct passes *passes, const json_t *report)
{
	long named = (long)json_object_size(get(report, "passed"));
	bool all = named + get_integer(report, "parents", 0) >= passes->expected;

	/* The report and the text may come from different runners. */
	if (!all || (!passes->some_unnamed && named < (long)json_object_size(passes->passed))) {
		json_object_update(passes->passed, get(report, "passed"));
		json_object_update(passes->skipped, get(report, "skipped"));
		return;
	}
	json_object_clear(passes->passed);
	json_object_clear(passes->skipped);
	json_object_update(passes->passed, get(report, "passed"));
	json_object_update(passes->skipped, get(report, "skipped"));
	passes->some_unnamed = false;
}
