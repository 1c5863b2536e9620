#include "policy/runner/runner.h"

#define NODE_COUNTS \
	.exit_codes = "1", .failed = { " (?:fail|cancelled) (\\d+)" }, \
	.ran = { " (?:pass|fail|cancelled) (\\d+)" }

struct runner runners[] = {
	{
	    .name = "pytest",
	    .sign = { "(?m)^=+ (?:test session starts|short test summary info) =+$|"
		      "^(?:(?:\\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|"
		      "errors?|subtests \\w+|rerun)(?:, )?)+|no tests ran) in [\\d.]+s\\b" },
	    .rules = pytest_output_rules,
	    .pass_rules = pytest_pass_rules,
	    .exit_codes = "1",
	    .failed = { "(\\d+) (?:failed|errors?)\\b" },
	    .ran = { "(\\d+) (?:passed|failed|xfailed|xpassed)\\b" },
	    .waived = { "(\\d+) x(?:failed|passed)\\b" },
	    .joint = "::",
	    .idle = { "(?m)^(?:=+ )?no tests ran in " },
	},
	{
	    .name = "unittest",
	    .sign = { "(?m)^-{70}\\nRan \\d+ tests? in " },
	    .rules = unittest_output_rules,
	    .pass_rules = unittest_pass_rules,
	    .exit_codes = "1",
	    .failed = { "(?:\\(|, )(?:failures|errors|unexpected successes)=(\\d+)" },
	    .ran = { "Ran (\\d+)" },
	    .skipped = { "skipped=(\\d+)" },
	    .waived = { "expected failures=(\\d+)" },
	    .idle = { "(?m)^NO TESTS RAN$" },
	},
	{
	    .name = "node",
	    .sign = { "(?m)^TAP version 13\\n(?:# Subtest: |1\\.\\.0\\n# tests)|"
		      "^# tests \\d+\\n# suites " },
	    .rules = node_tap_output_rules,
	    .pass_rules = node_tap_pass_rules,
	    .indent = 4,
	    NODE_COUNTS,
	},
	{
	    .name = "node",
	    .sign = { "(?m)^ℹ tests \\d+\\nℹ suites |^ *(?:✔|✖) .* \\(\\d+\\.\\d{4,}ms\\)$" },
	    .rules = node_spec_output_rules,
	    .pass_rules = node_spec_pass_rules,
	    NODE_COUNTS,
	},
	{
	    .name = "jest",
	    .sign = { "(?m)^Test Suites: .* total$|^ ?FAIL .*\\n+  (?:●|✓|✕) " },
	    .rules = jest_output_rules,
	    .pass_rules = jest_pass_rules,
	    .nesting = " › ",
	    .exit_codes = "1",
	    .failed = { "(\\d+) failed" },
	    .ran = { "(\\d+) (?:failed|passed)" },
	    .idle = { "(?m)^No tests found, exiting with code " },
	},
	{
	    .name = "vitest",
	    .sign = { "(?m)^ +RUN +v\\d+\\.\\d|^ Test Files  " },
	    .rules = vitest_output_rules,
	    .pass_rules = vitest_pass_rules,
	    .exit_codes = "1",
	    .failed = { "(\\d+) failed" },
	    .ran = { "(\\d+) (?:failed|passed)" },
	    .idle = { "(?m)^No test files found, exiting with code " },
	},
	{
	    .name = "mocha",
	    .sign = { "(?m)^  \\d+ passing \\(\\d+m?[smh]\\)$|^ Exception during run: " },
	    .rules = mocha_output_rules,
	    .pass_rules = mocha_pass_rules,
	    .failed = { "(\\d+) failing" },
	    .ran = { "(\\d+) (?:failing|passing)" },
	    .idle = { "(?m)^Error: No test files found" },
	},
	{
	    .name = "bun",
	    .sign = { "(?m)^bun test v\\d" },
	    .rules = bun_output_rules,
	    .pass_rules = bun_pass_rules,
	    .exit_codes = "1",
	    .failed = { "(\\d+) fail\\n" },
	    .ran = { "(\\d+) (?:fail|pass)\\n" },
	    .idle = { "(?m)^No tests found!$" },
	},
	{
	    .name = "go",
	    .sign = { "(?m)^(?:ok  |FAIL|\\?   )\\t\\S+[\\t ]|^=== RUN   Test|^--- FAIL: Test" },
	    .rules = go_output_rules,
	    .pass_rules = go_pass_rules,
	    .exit_codes = "1",
	    .many_reports = true,
	    .finish = go_finish,
	},
	{
	    .name = "cargo",
	    .sign = { "(?m)^running \\d+ tests?$|^error: could not compile `" },
	    .rules = cargo_output_rules,
	    .pass_rules = cargo_pass_rules,
	    .exit_codes = "101",
	    .failed = { "(\\d+) failed" },
	    .ran = { "(\\d+) (?:failed|passed)" },
	    .many_reports = true,
	    .finish = cargo_finish,
	},
	{
	    .name = "bats",
	    .sign = { "(?m)^1\\.\\.\\d+\\n(?:#.*\\n)*+(?:not )?ok 1 [^-#]|\\A1\\.\\.0\\n\\z|"
		      "^\\d+ tests?, \\d+ failures?(?:, \\d+ (?:skipped|not run|timed out))*"
		      "(?: in \\d+ seconds?)?$" },
	    .rules = bats_output_rules,
	    .pass_rules = bats_pass_rules,
	    .exit_codes = "1",
	    .failed = { "(\\d+) (?:failure|timed out)" },
	    .ran = { "(\\d+) test" },
	    .skipped = { "(\\d+) (?:skipped|not run)" },
	    .finish = bats_finish,
	},
	{
	    .name = "prove",
	    .sign = { "(?m)^Files=\\d+, Tests=\\d+, |^Dubious, test returned " },
	    .rules = prove_output_rules,
	    .exit_codes = "1",
	    .ran = { "Tests=(\\d+)" },
	    .finish = prove_finish,
	},
	{
	    .name = "ctest",
	    .sign = { "(?m)^Test project \\S|^\\d+% tests passed, " },
	    .rules = ctest_output_rules,
	    .pass_rules = ctest_pass_rules,
	    .exit_codes = "8",
	    .failed = { "(\\d+) tests failed" },
	    .ran = { "out of (\\d+)" },
	    .idle = { "(?m)^No tests were found!!!$" },
	},
	{
	    .name = "rspec",
	    .sign = { "(?m)^Finished in .*\\n\\d+ examples?, " },
	    .rules = rspec_output_rules,
	    .exit_codes = "1",
	    .failed = { "(\\d+) failure" },
	    .ran = { "(\\d+) example" },
	    .skipped = { "(\\d+) pending" },
	},
	{
	    .name = "minitest",
	    .sign = { "(?m)^# Running:$|^\\d+ runs, \\d+ assertions, " },
	    .rules = minitest_output_rules,
	    .exit_codes = "1",
	    .failed = { "(\\d+) (?:failures|errors)" },
	    .ran = { "(\\d+) runs" },
	    .skipped = { "(\\d+) skips" },
	},
	{
	    .name = "phpunit",
	    .sign = { "(?m)^PHPUnit \\d\\S* .*by Sebastian Bergmann" },
	    .rules = phpunit_output_rules,
	    .exit_codes = "1 2",
	    .failed = { "(?:Errors|Failures): (\\d+)" },
	    .ran = { "(?:Tests: |OK \\()(\\d+)" },
	    .skipped = { "(?:Skipped|Incomplete): (\\d+)" },
	    .idle = { "(?m)^No tests executed!$" },
	},
	{
	    .name = "maven",
	    .sign = { "(?m)^\\[INFO\\] (?: T E S T S$|Scanning for projects)|"
		      "^\\[ERROR\\] Tests run: \\d" },
	    .rules = maven_output_rules,
	    .exit_codes = "1",
	    .failed = { "(?:Failures|Errors): (\\d+)" },
	    .ran = { "Tests run: (\\d+)" },
	    .skipped = { "Skipped: (\\d+)" },
	    .idle = { "(?m)^\\[INFO\\] No tests to run" },
	    .many_reports = true,
	},
	{ 0 },
};

const char *
runner_joint(const struct runner *runner)
{
	return runner->joint ? runner->joint : " > ";
}
