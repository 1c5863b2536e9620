/* node --test, jest, vitest, mocha and bun. */
#include <string.h>

#include "base/text.h"
#include "policy/runner/runner.h"

#define SCRIPT "\\.[cm]?[jt]sx?"
#define NODE_TOTALS(mark) \
	"^" mark " tests \\d+\\n(?:" mark \
	" (?:suites|pass|fail|cancelled|skipped|todo) \\d+\\n){5,}"
/* Skips the YAML block of a TAP result up to one of its top-level keys. */
#define UP_TO_KEY "(?:\\k<indent>  (?!\\.\\.\\.\\n).*\\n){0,8}?\\k<indent>  "
#define NOT_OK "^(?<indent> *)not ok \\d+ - "

/* A file that fails to load or crashes is reported as a test with the file's name. */
static void
add_node_failure(struct scan *scan, const char *path)
{
	auto_free char *name = scan_group(scan, "name"), *file = scan_group(scan, "file");

	if (file && (ends_with(file, name) || ends_with(name, file)) &&
	    scan_number(scan, "line") == 1 && strchr(name, '.'))
		on_trouble(scan);
	else
		scan_add(scan, path);
}

static void
node_parent(struct scan *scan)
{
	scan->parents++;
}

static void
tap_subtest(struct scan *scan)
{
	auto_free char *path = scan_enter_indented(scan);

	(void)path;
}

static void
tap_failure(struct scan *scan)
{
	auto_free char *path = scan_enter_indented(scan);

	add_node_failure(scan, path);
}

struct rule node_tap_output_rules[] = {
	{ ANY, { "^TAP version 13\\n" }, on_begin },
	{ ANY, { "^(?<indent> *)# Subtest: (?<name>.*)" }, tap_subtest },
	{ ANY, { NOT_OK ".*(?<!\\\\)# (?:TODO|SKIP)\\b" } },
	{ ANY,
	    { NOT_OK ".*\\n" UP_TO_KEY "type: 'suite'\\n" UP_TO_KEY "failureType: 'subtestsF" } },
	{ ANY, { NOT_OK ".*\\n" UP_TO_KEY "failureType: 'subtestsFailed'" }, node_parent },
	{ ANY, { NOT_OK ".*\\n" UP_TO_KEY "(?:type: 'suite'|exitCode: )" }, on_trouble },
	{ ANY,
	    { NOT_OK "(?<name>.*)\\n\\k<indent>  ---\\n(?:" UP_TO_KEY
		     "location: .(?<file>.*):(?<line>\\d+):\\d+.\\n)?" },
	    tap_failure },
	{ ANY, { "^# Error: .*(?:asynchronous activity|coverage does not meet)" }, on_trouble },
	{ ANY, { NODE_TOTALS("#") }, on_totals },
	{ 0 },
};

#define INDENTED "(?:(?:  .*)?\\n)*+"
#define SPEC_RESULT "✖ (?<result>(?<name>.*?)(?: \\([\\d.]+ms\\))?)\\n"

static void
spec_suite(struct scan *scan)
{
	auto_free char *path = scan_enter_indented(scan);

	put_flag(scan->notes, path, true);
}

/*
 * The final list of failures omits suites, so each test is found in the tree by name and duration.
 */
static void
spec_result(struct scan *scan)
{
	auto_free char *path = scan_enter_indented(scan), *result = scan_group(scan, "result");
	auto_free char *key = xformat("✖ %s", result);

	if (json_is_true(get(scan->notes, path)))
		node_parent(scan);
	put_string(scan->notes, key, path);
}

static void
spec_failure(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name"), *result = scan_group(scan, "result");
	auto_free char *key = xformat("✖ %s", result);

	add_node_failure(scan, get_string_or(scan->notes, key, name));
}

struct rule node_spec_output_rules[] = {
	{ ANY, { "^✖ failing tests:\\n" }, NULL, LISTING },
	{ ANY, { "^(?:test at .*\\n| *)(?:✖|⚠) .*ms\\) # .*\\n" INDENTED } },
	{ LISTING, { "^test at (?<file>.*):(?<line>\\d+):\\d+\\n" SPEC_RESULT INDENTED },
	    spec_failure },
	{ ANY, { "^(?<indent> *)▶ (?<name>.*)" }, spec_suite, RUNNING },
	{ RUNNING, { "^(?<indent> *)" SPEC_RESULT }, spec_result },
	{ OUTSIDE, { "^(?<indent> *)" SPEC_RESULT }, spec_result },
	{ ANY, { "^ℹ Error: .*(?:asynchronous activity|coverage does not meet)" }, on_trouble },
	{ ANY, { NODE_TOTALS("ℹ") }, on_totals, OUTSIDE },
	{ 0 },
};

/* A test is listed once for each of its errors. */
static void
on_repeatable_failure(struct scan *scan)
{
	const json_t *before = scan_last(scan);

	on_failure(scan);
	if (same_member(before, scan_last(scan), "name") &&
	    same_member(before, scan_last(scan), "file"))
		put_flag(scan_last(scan), "doubtful", true);
}

struct rule jest_output_rules[] = {
	{ ANY, { "^Test Suites: .*\\d+ of \\d+ total\\n" }, on_trouble },
	{ ANY, { "^Tests: +\\d.* total\\nSnapshots: " }, on_totals, OUTSIDE },
	{ ANY,
	    { "^(?:  ● (?:Test suite failed to run| process\\.exit called)|"
	      "Jest: .*(?:threshold|[Cc]overage data))" },
	    on_trouble },
	{ ANY, { "^Summary of all failing tests\\n" }, NULL, ASIDE },
	{ ASIDE, { "^ ?FAIL " } },
	{ ANY, { "^ ?FAIL +(?:(?<unit>\\S+) +)?(?<file>\\S+)(?: \\([\\d.]+ m?s.*\\))?\\n" },
	    on_place, LISTING },
	{ ANY, { "^ ?FAIL +(?<file>.+?)(?: \\([\\d.]+ m?s.*\\))?\\n" }, on_place, LISTING },
	{ ANY, { "^ ?PASS " }, NULL, RUNNING },
	{ LISTING, { "^  ● (?!Console\\n)(?<name>.+)" }, on_repeatable_failure },
	{ 0 },
};

/*
 * The last number counts all tests found.  If the others do not add up to it, vitest stopped early.
 */
static void
vitest_totals(struct scan *scan)
{
	long ran = scan->ran;

	on_totals(scan);
	if (scan->ran - ran + scan_number(scan, "expected") + scan_number(scan, "skipped") +
		scan_number(scan, "todo") !=
	    scan_number(scan, "all"))
		on_trouble(scan);
}

struct rule vitest_output_rules[] = {
	{ ANY, { "^ +RUN +v\\d" }, on_begin, RUNNING },
	{ ANY, { "^(?:⎯)+ +Failed Tests \\d+ " }, NULL, LISTING },
	{ ANY,
	    { "^(?:(?:⎯)+ +(?:Failed Suites|Unhandled Errors|Startup Error)|"
	      " +Errors  \\d+ errors?\\n|ERROR: Coverage for )" },
	    on_trouble },
	{ LISTING, { "^ FAIL  +(?:(?<unit>\\|.*?\\||\\S+(?=  )) +)?(?<file>.+?) > (?<name>.+)" },
	    on_repeatable_failure },
	{ ANY,
	    { "^ +Tests  (?:\\d+ (?:failed|passed)(?: \\| )?)*"
	      "(?:(?<expected>\\d+) expected fail(?: \\| )?)?"
	      "(?:(?<skipped>\\d+) skipped(?: \\| )?)?(?:(?<todo>\\d+) todo)? \\((?<all>\\d+)\\)\\n"
	      "(?= *(?:Type Errors|Errors|Start at)  )" },
	    vitest_totals, OUTSIDE },
	{ 0 },
};

static void
mocha_failure(struct scan *scan)
{
	static struct pattern line_break = { "\\n +" };
	auto_free char *lines = scan_group(scan, "name");
	auto_buf struct buf name = { 0 };

	pattern_replace(&line_break, lines, strlen(lines), " > ", &name);
	scan_add(scan, buf_string(&name));
}

/*
 * Only stack frames name the file.  The test function's frame is used, or else the outermost one.
 */
struct rule mocha_output_rules[] = {
	{ ANY, { "^  \\d+ passing \\(.*\\n(?:  \\d+ pending\\n)?(?:  \\d+ failing\\n)?" },
	    on_totals, LISTING },
	{ ANY, { "^(?: Exception during run: |Node\\.js v\\d)" }, on_trouble },
	{ LISTING,
	    { "^  \\d+\\) (?:.*\\n {5,}){0,20}?(?:\"(?:before|after) (?:all|each)\" hook|"
	      "Uncaught error outside test suite).*:\\n" },
	    on_trouble },
	{ LISTING, { "^  \\d+\\) (?<name>.*(?:\\n {7,}\\S.*){0,20}):\\n(?:\\n| {5}\\S)" },
	    mocha_failure },
	{ LISTING,
	    { "^ +at (?:.* \\()?(?!node:|.*node_modules/)(?<file>[^\\s(]+" SCRIPT
	      "):\\d+:\\d+\\)?\\n" },
	    on_detail },
	{ LISTING, { "^ +at .*\\n" } },
	{ 0 },
};

/* A real failure line follows its error or precedes a timeout message.  This one does neither. */
static void
bun_bare_failure(struct scan *scan)
{
	on_failure(scan);
	put_flag(scan_last(scan), "doubtful", true);
}

#define BUN_FAILURE "^(?:\\(fail\\)|✗) (?<name>.+?)(?: \\[[\\d.]+m?s\\])?\\n"

struct rule bun_output_rules[] = {
	{ ANY, { "^bun test v\\d" }, on_begin, RUNNING },
	{ ANY, { "^(?:# Unhandled error between tests| \\d+ errors?\\n|Bailed out after )" },
	    on_trouble },
	{ ANY, { "^ *\\d+ pass\\n(?: *(?:\\d|snapshots).*\\n){1,8}Ran \\d+ tests? across " },
	    on_totals, OUTSIDE },
	{ ANY, { "^\\d+ tests? (?:failed|skipped|todo):\\n" }, NULL, ASIDE },
	{ ASIDE, { "^." } },
	{ ANY, { "^(?:::group::)?(?<file>\\S.*" SCRIPT "):\\n" }, on_place, RUNNING },
	{ RUNNING, { "^(?:\\w*[Ee]rror\\b| +at .*:\\d+)" }, NULL, LISTING },
	{ LISTING, { BUN_FAILURE }, on_failure, RUNNING },
	{ RUNNING, { BUN_FAILURE "  \\^ " }, on_failure },
	{ RUNNING, { BUN_FAILURE }, bun_bare_failure },
	{ 0 },
};
