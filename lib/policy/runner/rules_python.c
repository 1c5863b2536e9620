/* pytest and unittest. */
#include "base/text.h"
#include "policy/runner/runner.h"

/* Parameters may hold " - " and brackets, so they end at a `]` that no unmatched `]` follows. */
#define PARAMETERS "\\[.*?\\](?!(?:[^][\\n]|\\[[^][\\n]*\\])*+\\](?: - |\\n))"
#define PYTEST_ID "(?<file>[^\\n]+?)::(?<name>[^[\\n]+?(?:" PARAMETERS ")?)(?: - .*)?\\n"
#define PYTEST_TOTALS "(?:(?:\\d+ [a-z ]+?(?:, )?)+|no tests ran) in [\\d.]+s(?: \\([\\d:]+\\))?"

static void
pytest_subtest(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name"), *label = scan_group(scan, "label");
	auto_free char *whole = xformat("%s %s", name, label);

	scan_add(scan, whole);
}

struct rule pytest_output_rules[] = {
	{ ANY, { "^=+ test session starts =+\\n" }, on_begin, RUNNING },
	{ ANY, { "^=+ short test summary info =+\\n" }, NULL, LISTING },
	{ ANY, { "^=+ (?:FAILURES|ERRORS) =+\\n" }, NULL, ASIDE },
	{ LISTING, { "^(?:FAILED|ERROR) " PYTEST_ID }, on_failure },
	{ LISTING, { "^SUBFAILED(?<label>[[(].*?[])]) " PYTEST_ID }, pytest_subtest },
	{ ANY,
	    { "^(?:!{3,} .* !{3,}\\n|INTERNALERROR>|Fatal Python error|_+ ERROR collecting |"
	      "FAIL Required test coverage|.*\\bworker '\\w+' crashed)" },
	    on_trouble },
	/* Totals that come before the last test has run are some test's output. */
	{ ANY, { "^.*\\[100%\\]\\n" }, NULL, ASIDE },
	{ ANY, { "^=+ " PYTEST_TOTALS " =+\\n" }, on_totals, OUTSIDE },
	{ LISTING, { "^" PYTEST_TOTALS "\\n" }, on_totals, OUTSIDE },
	{ ASIDE, { "^" PYTEST_TOTALS "\\n" }, on_totals, OUTSIDE },
	{ OUTSIDE, { "^" PYTEST_TOTALS "\\n(?!(?:.*\\n){0,9}?.*\\[ *\\d+%\\]\\n)" }, on_totals },
	{ 0 },
};

/* Before Python 3.11 the brackets held only the class. */
static void
unittest_failure(struct scan *scan)
{
	auto_free char *method = scan_group(scan, "method"), *path = scan_group(scan, "module");
	auto_free char *labels = scan_group(scan, "labels"), *last = xformat(".%s", method);
	auto_free char *name = xformat("%s%s%s", path, ends_with(path, last) ? "" : last, labels);

	scan_add(scan, name);
}

struct rule unittest_output_rules[] = {
	{ ANY,
	    { "^={70}\\nERROR: (?:\\S+ \\(unittest\\.loader\\.|"
	      "(?:setUp|tearDown)(?:Class|Module) )" },
	    on_trouble },
	{ ANY,
	    { "^={70}\\n(?:FAIL|ERROR|UNEXPECTED SUCCESS): (?<method>\\S+) "
	      "\\((?<module>[^\\s)]+)\\)(?<labels>.*)\\n" },
	    unittest_failure },
	{ ANY, { "^Ran \\d+ tests? in .*\\n\\n(?:OK|FAILED|NO TESTS RAN).*\\n" }, on_totals },
	{ ANY, { "^Fatal Python error" }, on_trouble },
	{ 0 },
};
