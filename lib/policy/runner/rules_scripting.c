/* bats, prove, RSpec, minitest and PHPUnit. */
#include <string.h>

#include "base/text.h"
#include "policy/runner/runner.h"

/* TAP has no totals, so a report ends when as many results have come as its plan announced. */
static void
bats_plan(struct scan *scan)
{
	bats_finish(scan);
	put_number(scan->notes, "awaited", (double)scan_number(scan, "plan"));
	scan->reports++;
	scan->counted = true;
}

static void
bats_skip(struct scan *scan)
{
	long long awaited = get_integer(scan->notes, "awaited", 0) - 1;

	put_number(scan->notes, "awaited", (double)awaited);
	if (!awaited)
		scan_end_report(scan, json_array_size(scan->tests) > scan->settled);
}

static void
bats_pass(struct scan *scan)
{
	scan->ran++;
	bats_skip(scan);
}

static void
bats_failure(struct scan *scan)
{
	on_failure(scan);
	scan->failed++;
	bats_pass(scan);
}

void
bats_finish(struct scan *scan)
{
	if (get_integer(scan->notes, "awaited", 0))
		on_trouble(scan);
}

#define BATS_FILE \
	"(?:(?:(?:# |  ).*\\n){0,20}?[# ] +\\(?in test file (?<file>.+), line \\d+\\)\\n)?"

struct rule bats_output_rules[] = {
	{ ANY, { "^1\\.\\.(?<plan>\\d+)\\n(?=(?:#.*\\n)*+(?:not )?ok 1 [^-#]|\\z)" }, bats_plan,
	    RUNNING },
	{ ANY,
	    { "^(?:(?:not ok \\d+| ✗) (?:(?:setup|teardown)_(?:file|suite)|bats-gather-tests)\\b|"
	      "[# ]*bats warning: Executed |\\d+ tests?, .*\\d+ not run)" },
	    on_trouble },
	{ RUNNING, { "^(?:ok \\d+ (?!- ).* (?i:# skip)|(?:not )?ok \\d+ (?!- ).* # TODO)\\b" },
	    bats_skip },
	{ RUNNING, { "^ok \\d+ (?!- )" }, bats_pass },
	{ RUNNING,
	    { "^not ok \\d+ (?!- )(?<name>.+?)(?: # (?:in \\d+ ?ms|timeout after .*))?\\n" BATS_FILE },
	    bats_failure },
	{ RUNNING, { "^#.*\\n" } },
	{ OUTSIDE, { "^ ✗ (?<name>.+?)(?: \\[\\d+\\])?\\n" BATS_FILE }, on_failure },
	{ OUTSIDE, { "^\\d+ tests?, \\d+ failures?.*\\n" }, on_totals },
	{ 0 },
};

/* A subtest's failures come first and are indented.  Only the outermost is counted. */
static void
prove_failure(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name"), *indent = scan_group(scan, "indent");
	auto_free char *line = xformat("line %ld", scan_number(scan, "line"));
	size_t depth = strlen(indent), count = json_array_size(scan->tests), i = count;
	json_t *failure;

	while ((failure = json_array_get(scan->tests, i - 1)) &&
	    (size_t)get_integer(failure, "depth", 0) > depth) {
		auto_free char *path =
		    xformat("%.200s > %s", name ? name : line, get_string(failure, "name"));

		put_string(failure, "name", path);
		put_number(failure, "depth", (double)depth);
		put_number(failure, "weight", !depth && i == count);
		i--;
	}
	if (i < count)
		return;
	failure = scan_add(scan, name ? name : line);
	put_number(failure, "depth", (double)depth);
	put_number(failure, "weight", !depth);
}

/* Test::More exits with its number of failures; any other end is a crash. */
static void
prove_script(struct scan *scan)
{
	auto_free char *script = scan_group(scan, "script");
	long failed = scan_number(scan, "failed"), wait_status = scan_number(scan, "wait");

	put_flag(scan->notes, script, true);
	scan->failed += failed;
	if (wait_status && wait_status != failed * 256)
		on_trouble(scan);
}

static void
prove_totals(struct scan *scan)
{
	on_totals(scan);
	scan_end_report(scan, scan->failed > 0);
}

/* Skipped tests can be told from those that ran only in the output of prove -v. */
static void
prove_skip(struct scan *scan)
{
	scan->waived++;
}

void
prove_finish(struct scan *scan)
{
	each_item (failure, scan->tests)
		put_flag(failure, "doubtful", !get(scan->notes, get_string(failure, "file")));
}

struct rule prove_output_rules[] = {
	{ ANY,
	    { "^(?<indent> *)#   Failed test (?:'(?<name>(?:.*\\n *# ){0,9}?.*)'\\n *#   )?"
	      "at (?<file>.+) line (?<line>\\d+)\\.\\n" },
	    prove_failure },
	{ ANY, { "^(?:not )?ok \\d+ (?:.* )?(?i:# (?:skip|todo))\\b" }, prove_skip },
	{ ANY, { "^Test Summary Report\\n" }, NULL, LISTING },
	{ LISTING, { "^(?<script>.+?) +\\(Wstat: (?<wait>\\d+) .*Failed: (?<failed>\\d+)\\)\\n" },
	    prove_script },
	{ ANY, { "^(?:  Parse errors: |Bailout called|FAILED--Further testing stopped)" },
	    on_trouble },
	{ ANY, { "^Files=\\d+, Tests=\\d+, .*\\nResult: \\w+\\n" }, prove_totals, OUTSIDE },
	{ 0 },
};

/*
 * `abort` in an example ends the run but still prints ordinary totals.  The only signs are that the
 * progress output has too few marks, or ends with neither a mark nor an example's name.
 */
static void
rspec_progress(struct scan *scan)
{
	auto_free char *marks = scan_group(scan, "marks");

	if (get_flag(scan->notes, "listed"))
		return;
	put_flag(scan->notes, "ended", true);
	if (marks && !get_flag(scan->notes, "printed"))
		put_number(scan->notes, "marks", (double)strlen(marks));
}

static void
rspec_printed(struct scan *scan)
{
	put_flag(scan->notes, "printed", true);
}

static void
rspec_section(struct scan *scan)
{
	put_flag(scan->notes, "listed", true);
}

static void
rspec_totals(struct scan *scan)
{
	long long marks = get_integer(scan->notes, "marks", 0);

	on_totals(scan);
	if (scan_number(scan, "failures") &&
	    (!get_flag(scan->notes, "ended") || (marks && marks != scan_number(scan, "all"))))
		on_trouble(scan);
	json_object_clear(scan->notes);
}

#define RSPEC_SECTION "(?:Pending: \\(Failures listed.*|Failures:)\\n\\n  1\\) "

struct rule rspec_output_rules[] = {
	{ ANY, { "^Finished in .*\\n.* errors? occurred outside of examples" }, on_trouble },
	{ ANY, { "^Finished in .*\\n(?<all>\\d+) examples?, (?<failures>\\d+) failures?.*\\n" },
	    rspec_totals, LISTING },
	{ LISTING, { "^rspec '?(?:\\./)?(?<file>.+?)(?::\\d+|\\[[\\d:]+\\]'?) # (?<name>.*)\\n" },
	    on_failure },
	{ ANY, { "^(?:(?<marks>[.F*]+)|  .+)\\n\\n" RSPEC_SECTION }, rspec_progress },
	{ ANY, { "^" RSPEC_SECTION }, rspec_section, OUTSIDE },
	{ OUTSIDE, { "^(?!Randomized with seed |Run options: )." }, rspec_printed },
	{ 0 },
};

struct rule minitest_output_rules[] = {
	{ ANY, { "^# Running:\\n" }, on_begin, RUNNING },
	{ ANY, { "^(?:Finished|Fabulous run) in [\\d.]+s, [\\d.]+ runs/s" }, NULL, LISTING },
	{ LISTING, { "^ *\\d+\\) Failure:\\n(?<name>.+) \\[(?<file>.+):\\d+\\]:\\n" }, on_failure },
	{ LISTING, { "^ *\\d+\\) Error:\\n(?<name>.+):\\n" }, on_failure },
	{ LISTING, { "^    (?<file>[^/\\s]\\S*(?:_test|_spec|/test_\\w+)\\.rb):\\d+:in " },
	    on_detail },
	{ LISTING, { "^\\d+ runs, \\d+ assertions, \\d+ failures, \\d+ errors, \\d+ skips\\n" },
	    on_totals, OUTSIDE },
	/* An exception that nothing caught, as Ruby prints it. */
	{ ANY, { "^(?:\\S.*:\\d+:in [`'].*': .*\\([A-Z][\\w:]*\\)\\n|Interrupted\\. Exiting)" },
	    on_trouble },
	{ 0 },
};

struct rule phpunit_output_rules[] = {
	{ ANY, { "^PHPUnit \\d\\S* .*by Sebastian Bergmann" }, on_begin, RUNNING },
	{ ANY, { "^(?:PHP )?(?:Fatal|Parse) error: " }, on_trouble },
	/* A run that stops early does not reach 100%. */
	{ RUNNING, { "^(?!.*\\(100%\\)\\n)(?=[.FESRIWDN]*[FE] *(?:\\d.*)?\\n\\nTime: )" },
	    on_trouble },
	{ RUNNING, { "^Time: .*, Memory: " }, NULL, ASIDE },
	{ RUNNING, { "^." } },
	{ ANY, { "^There (?:was|were) \\d+ (?:error|failure)s?:\\n" }, NULL, LISTING },
	{ ANY, { "^There (?:was|were) \\d+ PHPUnit (?:test runner )?errors?:\\n" }, on_trouble,
	    ASIDE },
	{ ANY, { "^(?:There (?:was|were) \\d+ |\\d+ tests? triggered ).*:\\n" }, NULL, ASIDE },
	{ LISTING,
	    { "^\\d+\\) (?<name>(?<module>[^\\s:]+)::[^\\s#@]+"
	      "(?:(?: with data set )?(?:#\\d+|\".*?\"(?= \\(|\\n))|@.*?(?= with data|\\n))?)" },
	    on_failure },
	{ ANY, { "^(?:OK \\(\\d+ tests?,|Tests: \\d+, Assertions: ).*\\n" }, on_totals, OUTSIDE },
	{ 0 },
};
