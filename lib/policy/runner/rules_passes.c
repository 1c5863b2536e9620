/* Rules that find passed and skipped tests, for the runners whose text names them. */
#include <string.h>

#include "base/text.h"
#include "policy/runner/runner.h"

static void
add_result(struct scan *scan, const char *name, bool passed)
{
	put_flag(scan_add(scan, name), "skipped", !passed);
}

/* A rule for a result has a group (?<skip>) that is set if the test did not run. */
static bool
did_run(const struct scan *scan)
{
	return !pattern_group(&scan->rule->pattern, &scan->match, "skip").start;
}

static void
on_result(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name");

	add_result(scan, name, did_run(scan));
}

/* Enters a suite in output that is a tree, where (?<indent>) gives the depth. */
static void
on_suite(struct scan *scan)
{
	auto_free char *path = scan_enter_indented(scan);

	put_string(scan->notes, "opened", path);
	put_flag(scan->notes, path, true);
}

static void
on_leaf(struct scan *scan)
{
	auto_free char *path = scan_enter_indented(scan);

	add_result(scan, path, did_run(scan));
}

#define PYTEST_ID "(?<file>[^\\s:]+)::(?<name>.+?)"
#define PYTEST_UNRUN "(?<skip>SKIPPED|XFAIL|XPASS)"

/* With both -v and -rA a test is named twice. */
static void
pytest_result(struct scan *scan)
{
	auto_free char *file = scan_group(scan, "file"), *name = scan_group(scan, "name");
	auto_free char *id = xformat("%s::%s", file, name);

	if (!get(scan->notes, id))
		on_result(scan);
	put_flag(scan->notes, id, true);
}

struct rule pytest_pass_rules[] = {
	{ ANY, { "^(?:\\[gw\\d+\\] \\[.*?\\] )?PASSED " PYTEST_ID " ?\\n" }, pytest_result },
	{ ANY,
	    { "^(?:\\[gw\\d+\\] \\[.*?\\] )?" PYTEST_UNRUN " " PYTEST_ID "(?: - [^]\\n]*| )?\\n" },
	    pytest_result },
	{ ANY,
	    { "^" PYTEST_ID "(?: <- \\S+)? (?:PASSED|" PYTEST_UNRUN
	      "(?: \\(.*)?)(?: *\\[[ \\d%/]+\\])?\\n" },
	    pytest_result },
	{ 0 },
};

/* Before Python 3.11 the brackets held only the class. */
static void
unittest_result(struct scan *scan)
{
	auto_free char *method = scan_group(scan, "method"), *path = scan_group(scan, "module");
	auto_free char *last = xformat(".%s", method);
	auto_free char *name = xformat("%s%s", path, ends_with(path, last) ? "" : last);

	add_result(scan, name, did_run(scan));
}

struct rule unittest_pass_rules[] = {
	{ ANY,
	    { "^(?<method>\\w+) \\((?<module>[\\w.]+)\\)(?:\\n.*)? \\.\\.\\. "
	      "(?:ok|(?<skip>skipped .*|expected failure))\\n" },
	    unittest_result },
	{ 0 },
};

/* Node counts a test that has subtests but does not count a suite.  Neither is listed as a pass. */
static void
node_result(struct scan *scan)
{
	auto_free char *path = scan_enter_indented(scan);

	if (get_flag(scan->notes, path) && !member_is(scan->notes, "opened", path))
		scan->parents++;
	else
		add_result(scan, path, did_run(scan));
	json_object_del(scan->notes, path);
}

/* This reporter announces only suites, so the matching result line is never that of a test. */
static void
spec_suite(struct scan *scan)
{
	on_suite(scan);
	json_object_del(scan->notes, "opened");
}

struct rule node_tap_pass_rules[] = {
	{ ANY, { "^(?<indent> *)# Subtest: (?<name>.*)" }, on_suite },
	{ ANY,
	    { "^ *ok \\d+ - .*(?<!# SKIP)\\n *---\\n(?: *duration_ms: .*\\n)? *type: 'suite'" } },
	{ ANY,
	    { "^(?<indent> *)(?:ok|not ok(?=.* # (?:SKIP|TODO)\\b)) \\d+ - (?<name>.*?)"
	      "(?<skip> # (?:SKIP|TODO)\\b.*)?\\n" },
	    node_result },
	{ 0 },
};

struct rule node_spec_pass_rules[] = {
	{ ANY, { "^✖ failing tests:\\n" }, NULL, ASIDE },
	{ OUTSIDE, { "^(?<indent> *)▶ (?<name>.*)" }, spec_suite },
	{ OUTSIDE,
	    { "^(?<indent> *)(?:✔|(?:﹣|✖|⚠)(?=.*ms\\) # )) (?<name>.*?) \\([\\d.]+ms\\)"
	      "(?<skip> # .*)?\\n" },
	    node_result },
	{ 0 },
};

struct rule jest_pass_rules[] = {
	{ ANY,
	    { "^ ?(?:PASS|FAIL) +(?:(?<unit>\\S+) +)?(?<file>\\S+)(?: \\([\\d.]+ m?s.*\\))?\\n" },
	    on_place, LISTING },
	{ LISTING, { "^(?:\\n|  ● )" }, NULL, ASIDE },
	{ LISTING, { "^ +✕ " } },
	{ LISTING,
	    { "^  (?<indent> *)(?:✓|(?<skip>○ skipped|✎ todo)) (?<name>.*?)(?: \\([\\d.]+ m?s\\))?\\n" },
	    on_leaf },
	{ LISTING, { "^  (?<indent> *)(?<name>\\S.*)" }, on_suite },
	{ 0 },
};

struct rule vitest_pass_rules[] = {
	{ ANY,
	    { "^ (?:✓|(?<skip>↓|□)) +(?:(?<unit>\\|.*?\\||\\S+(?=  )) +)?(?<file>\\S+) > (?<name>.+?)"
	      "(?: \\d+ms(?: \\(retry x\\d+\\))?)?\\n" },
	    on_result },
	{ 0 },
};

struct rule mocha_pass_rules[] = {
	{ ANY, { "^  \\d+ passing \\(" }, NULL, ASIDE },
	{ ASIDE, { "^[>$] " }, NULL, OUTSIDE },
	{ OUTSIDE, { "^ +\\d+\\) " } },
	{ OUTSIDE, { "^  (?<indent> *)(?:✔|✓|(?<skip>-)) (?<name>.*?)(?: \\(\\d+ms\\))?\\n" },
	    on_leaf },
	{ OUTSIDE, { "^  (?<indent> *)(?<name>\\S.*)" }, on_suite },
	{ 0 },
};

struct rule bun_pass_rules[] = {
	{ ANY, { "^bun test v\\d" }, NULL, RUNNING },
	{ ANY, { "^\\d+ tests? (?:failed|skipped|todo):\\n" }, NULL, ASIDE },
	{ RUNNING, { "^(?:::group::)?(?<file>\\S.*\\.[cm]?[jt]sx?):\\n" }, on_place },
	{ RUNNING, { "^\\((?:pass|(?<skip>skip|todo))\\) (?<name>.+?)(?: \\[[\\d.]+m?s\\])?\\n" },
	    on_result },
	{ 0 },
};

/* A parent test fails whenever its subtest does, and is counted as run but not as failed. */
static void
go_failed(struct scan *scan)
{
	scan->parents++;
}

static void
go_package(struct scan *scan)
{
	auto_free char *package = scan_group(scan, "unit");

	for (json_t *test; (test = json_array_get(scan->tests, scan->settled)); scan->settled++)
		put_string(test, "unit", package);
}

struct rule go_pass_rules[] = {
	{ ANY,
	    { "^(?! +\\S+\\.go:\\d).*?--- (?:PASS|(?<skip>SKIP)): (?<name>\\S+) \\([\\d.]+s\\)\\n" },
	    on_result },
	{ ANY, { "^ +--- FAIL: " }, go_failed },
	{ ANY, { "^(?:ok  |FAIL)\\t(?<unit>\\S+)\\t" }, go_package },
	{ 0 },
};

/*
 * A doc test's line number is left out of its id, since any edit above the test changes it.
 * "should panic" stays in the id, so that a test whose expectation is reversed gets a new id.
 */
struct rule cargo_pass_rules[] = {
	{ ANY, { "^ +(?:Running (?:unittests )?(?<file>.+) \\(.*\\)|Doc-tests \\S+)\\n" },
	    on_place },
	{ ANY,
	    { "^test (?<name>.+?)(?: \\(line \\d+\\).*?)? \\.\\.\\. (?:ok|(?<skip>ignored.*))\\n" },
	    on_result },
	{ 0 },
};

struct rule bats_pass_rules[] = {
	{ ANY,
	    { "^(?:ok|not ok(?=.* # TODO\\b)) \\d+ (?!- )(?<name>.+?)(?: (?:# )?in \\d+ ?ms)?"
	      "(?<skip> # (?:(?i:skip)|TODO)\\b.*)?\\n" },
	    on_result },
	{ 0 },
};

struct rule ctest_pass_rules[] = {
	{ ANY,
	    { "^ *\\d+/\\d+ Test +#\\d+: (?<name>.+?) \\.*"
	      "(?:   Passed|(?<skip>\\*\\*\\*(?:Skipped|Not Run \\(Disabled\\))))" },
	    on_result },
	{ 0 },
};
