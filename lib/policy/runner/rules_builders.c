/* The test harnesses of Meson and Automake. */
#include "policy/runner/runner.h"

struct rule meson_output_rules[] = {
	{ ANY, { "^Summary of Failures:\\n" }, NULL, LISTING },
	{ LISTING,
	    { "^ *\\d+/\\d+ (?<name>.+?) +(?:FAIL|ERROR|TIMEOUT|UNEXPECTEDPASS) +\\d+\\.\\d+s.*\\n" },
	    on_failure },
	{ ANY, { "^ *\\d+/\\d+ .* INTERRUPT +\\d+\\.\\d+s|^ninja: build stopped" }, on_trouble },
	{ ANY, { "^Ok: +\\d+ *\\n(?:[A-Z][A-Za-z ]+: +\\d+ *\\n)+" }, on_totals, OUTSIDE },
	{ OUTSIDE, { "^Full log written to .*\\n" } },
	{ 0 },
};

static void
automake_stopped(struct scan *scan)
{
	put_flag(scan->notes, "stopped", true);
}

static void
automake_kept_going(struct scan *scan)
{
	put_flag(scan->notes, "stopped", false);
}

/* Without -k, make leaves out the folders after the one whose tests failed. */
void
automake_finish(struct scan *scan)
{
	if (get_flag(scan->notes, "stopped"))
		on_trouble(scan);
}

struct rule automake_output_rules[] = {
	{ ANY, { "^Making check in (?<unit>.+)\\n" }, on_place },
	{ ANY, { "^(?:FAIL|XPASS|ERROR): (?<name>.+)\\n" }, on_failure },
	{ ANY,
	    { "^=+\\n# TOTAL: \\d+\\n(?:# [A-Z]+: +\\d+\\n)+(?:(?:=+|See .*|Please report .*)\\n)*" },
	    on_totals },
	{ ANY, { "^g?make(?:\\[\\d+\\])?: \\*\\*\\* \\[.*check-recursive\\] " }, automake_stopped },
	{ ANY, { "^g?make(?:\\[\\d+\\])?: Target .check. not remade because" },
	    automake_kept_going },
	{ 0 },
};
