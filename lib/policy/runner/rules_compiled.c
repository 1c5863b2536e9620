/* go test, cargo test, ctest and Maven's Surefire. */
#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "policy/runner/runner.h"

static void
go_speaker(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name");

	put_string(scan->notes, "speaker", name);
}

static void
go_run(struct scan *scan)
{
	go_speaker(scan);
	put_flag(get_object(scan->notes, "started"), get_string(scan->notes, "speaker"), true);
}

static void
go_message(struct scan *scan)
{
	auto_free char *file = scan_group(scan, "near");

	if (get(scan->notes, "speaker"))
		put_string(
		    get_object(scan->notes, "spoke"), get_string(scan->notes, "speaker"), file);
}

/* With -v, a result for a test that never started is some other test's output. */
static void
go_result(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name"), *verdict = scan_group(scan, "verdict");
	const json_t *started = get(scan->notes, "started");

	if (started && !get(started, name))
		return;
	scan->counted |= started != NULL;
	scan->ran += started && !equal(verdict, "SKIP");
	if (!started)
		go_speaker(scan);
	if (!equal(verdict, "FAIL"))
		return;
	put_flag(get_object(scan->notes, "failed"), name, true);
	for (char *slash; (slash = strrchr(name, '/'));) {
		*slash = '\0';
		put_flag(get_object(scan->notes, "parents"), name, true);
	}
}

/*
 * A parent test fails whenever its subtest does, so it is named only if it logged a message itself.
 */
static void
go_package(struct scan *scan)
{
	bool red = *scan->match.group[0].start == 'F';
	const json_t *failed = red ? get(scan->notes, "failed") : NULL;

	each_member (name, present, failed) {
		const json_t *file = get(get(scan->notes, "spoke"), name);

		if (file || !get(get(scan->notes, "parents"), name)) {
			json_t *failure = scan_add(scan, name);

			put(failure, "near", file);
			put(failure, "package", get(failure, "unit"));
			scan->failed++;
		}
	}
	if (red && !failed)
		on_trouble(scan);
	json_object_clear(scan->notes);
	scan_end_report(scan, red);
}

void
go_finish(struct scan *scan)
{
	if (get(scan->notes, "failed") || get(scan->notes, "started"))
		on_trouble(scan);
}

struct rule go_output_rules[] = {
	{ ANY, { "^=== RUN +(?<name>\\S+)\\n" }, go_run },
	{ ANY, { "^=== (?:CONT|NAME) +(?<name>\\S+)\\n" }, go_speaker },
	/* A test's output may lack a final newline, so a result can start in mid-line. */
	{ ANY,
	    { "^(?! +\\S+\\.go:\\d).*?--- (?<verdict>PASS|FAIL|SKIP): (?<name>\\S+) \\([\\d.]+s\\)\\n" },
	    go_result },
	{ ANY, { "^ +(?<near>\\S+\\.go):\\d+: " }, go_message },
	{ ANY,
	    { "^(?:panic: |fatal error: |signal: |\\*\\*\\* Test killed|exit status (?!1\\n)\\d+\\n|"
	      "FAIL\\t.* \\[\\w+ failed\\]\\n)" },
	    on_trouble },
	/* A test binary that runs to its end prints FAIL before go names the package. */
	{ ANY, { "^FAIL\\n(?=(?:(?:coverage: |exit status 1).*\\n)*FAIL\\t)" }, NULL, LISTING },
	{ LISTING, { "^FAIL\\t(?<unit>\\S+)\\t.*\\n" }, go_package, OUTSIDE },
	{ ANY, { "^FAIL\\t\\S+\\t" }, on_trouble },
	{ ANY, { "^(?:ok  |\\?   )\\t\\S+\\t.*\\n" }, go_package },
	{ ANY, { "^FAIL\\n" } },
	{ 0 },
};

static void
cargo_panic(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name"), *file = scan_group(scan, "near");

	put_string(get_object(scan->notes, "panics"), name, file);
}

static void
cargo_failure(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name"), *file = scan_group(scan, "near");
	json_t *failure = scan_add(scan, name);

	if (!file)
		put(failure, "near", get(get(scan->notes, "panics"), name));
	put_string(failure, "module", file ? NULL : name);
}

/* Only the line after a binary's report names its package and, with -q, its target. */
static void
cargo_target(struct scan *scan)
{
	auto_free char *package = scan_group(scan, "package"), *target = scan_group(scan, "target");
	size_t from = (size_t)get_integer(scan->notes, "named", 0);
	json_t *failure;

	if (from == json_array_size(scan->tests))
		on_trouble(scan);
	for (; (failure = json_array_get(scan->tests, from)); from++)
		put_string(failure, "unit", get(failure, "file") ? package : target);
	put_number(scan->notes, "named", (double)from);
	put_flag(scan->notes, "stopped", true);
}

static void
cargo_kept_going(struct scan *scan)
{
	put_flag(scan->notes, "stopped", false);
}

void
cargo_finish(struct scan *scan)
{
	if (get_flag(scan->notes, "stopped"))
		on_trouble(scan);
}

struct rule cargo_output_rules[] = {
	{ ANY, { "^ +(?:Running (?:unittests )?(?<file>.+) \\(.*\\)|Doc-tests \\S+)\\n" },
	    on_place },
	{ ANY, { "^running \\d+ tests?\\n" }, on_begin, RUNNING },
	{ ANY, { "^thread '(?<name>.+)' (?:\\(\\d+\\) )?panicked at (?<near>\\S+):\\d+:\\d+:\\n" },
	    cargo_panic },
	{ ANY, { "^failures:\\n(?=(?:    .+\\n)++\\ntest result: )" }, NULL, LISTING },
	{ LISTING, { "^    (?<name>(?:(?<near>\\S+) - )?.+)" }, cargo_failure },
	{ ANY, { "^test result: (?:ok|FAILED)\\. \\d+ passed; \\d+ failed; .*\\n" }, on_totals,
	    OUTSIDE },
	{ ANY,
	    { "^error: (?:doc)?test failed, to rerun pass "
	      "`(?<target>(?:-p (?<package>\\S+) )?.*)`\\n" },
	    cargo_target },
	{ ANY, { "^error: \\d+ targets? failed:\\n(?:    `.*\\n)*" }, cargo_kept_going },
	{ ANY, { "^(?:error: could not compile|  process didn't exit successfully: .*\\(signal)" },
	    on_trouble },
	{ 0 },
};

static void
ctest_result(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name");
	json_t *numbers = get_object(scan->notes, "numbers");

	json_array_append_new(get_array(numbers, name), json_integer(scan_number(scan, "number")));
	scan->unfinished = 1 + (scan_number(scan, "done") < scan_number(scan, "all"));
}

/* Test numbers shift when a test is added, so tests of one name are told apart by their order. */
static void
ctest_failure(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name"), *numbered = NULL;
	long own = scan_number(scan, "number"), place = 1;

	each_item (number, get(get(scan->notes, "numbers"), name))
		place += json_integer_value(number) < own;
	numbered = xformat("%s #%ld", name, place);
	scan_add(scan, place > 1 ? numbered : name);
}

static void
ctest_begin(struct scan *scan)
{
	if (scan->unfinished)
		on_trouble(scan);
	json_object_clear(scan->notes);
	on_begin(scan);
}

static void
ctest_skipped(struct scan *scan)
{
	scan->ran--;
}

struct rule ctest_output_rules[] = {
	{ ANY, { "^Test project " }, ctest_begin, RUNNING },
	{ ANY,
	    { "^ *(?<done>\\d+)/(?<all>\\d+) Test +#(?<number>\\d+): (?<name>.+?) \\.*"
	      "(?:\\*\\*\\*|   Passed|Subprocess )" },
	    ctest_result },
	{ ANY, { "^\\d+% tests passed(?:, \\d+ tests failed)? out of \\d+\\n(?=\\n)" }, on_totals,
	    ASIDE },
	{ ASIDE, { "^\\t *\\d+ - .* \\(Skipped\\)\\n" }, ctest_skipped },
	{ ASIDE, { "^The following tests FAILED:\\n" }, NULL, LISTING },
	{ LISTING, { "^\\t *(?<number>\\d+) - (?<name>.+) \\([^()\\n]+\\)(?: +[^()\\n]*)?\\n" },
	    ctest_failure },
	{ LISTING,
	    { "^(?:Errors while running CTest|Output from these tests|Use \"--rerun).*\\n" } },
	{ 0 },
};

/* An error in a class's own set-up is named after the class. */
static void
maven_failure(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name");
	const char *class = get_string(get(scan->notes, "place"), "unit");

	if (!class || equal(name, class))
		on_trouble(scan);
	else if (starts_with(name, class) && name[strlen(class)] == '.')
		scan_add(scan, name + strlen(class) + 1);
	else
		scan_add(scan, name);
}

#define MAVEN_COUNTS "^\\[\\w+\\] Tests run: \\d+, Failures: \\d+, Errors: \\d+, Skipped: \\d+"

struct rule maven_output_rules[] = {
	{ ANY, { "^\\[INFO\\]  T E S T S\\n" }, on_begin, RUNNING },
	{ ANY, { "^\\[INFO\\] Running " }, NULL, RUNNING },
	{ ANY, { MAVEN_COUNTS ", Time elapsed: .* <<< \\w+! -+ in (?<unit>(?<module>.+))" },
	    on_place, LISTING },
	{ LISTING,
	    { "^\\[ERROR\\] (?<name>.+?)(?:\\((?<unit>(?:\\w+\\.)+[A-Z][\\w$]*)\\) | --| ) "
	      "Time elapsed: .* <<< (?:FAILURE|ERROR)!\\n" },
	    maven_failure },
	{ ANY, { "^\\[INFO\\] Results:\\n" }, NULL, ASIDE },
	{ ASIDE, { MAVEN_COUNTS "(?:, Flakes: \\d+)?\\n" }, on_totals, OUTSIDE },
	{ ANY,
	    { "^\\[\\w+\\] (?:COMPILATION ERROR|Crashed tests:|.*The forked VM terminated|"
	      ".*There was (?:a timeout|an error) in the fork|.* \\.* ?SKIPPED\\n|"
	      "Failed to execute goal (?!.*There are test failures))" },
	    on_trouble },
	{ OUTSIDE, { "^\\[(?:INFO|WARNING|ERROR)\\].*\\n" } },
	{ 0 },
};
