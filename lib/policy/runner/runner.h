/*
 * The tables that describe the output of test runners.  To add a runner, add a row to runners.c
 * with its rules, and a real run of it to t/fixtures/runs.ndjson.
 *
 * If a runner's `sign` occurs in the output, its rules read the whole output a line at a time.  For
 * each line, the first rule that matches and belongs to the present stage is applied.  A rule's
 * pattern starts at that line and may extend over the lines after it.  Every line ends with a
 * newline.
 *
 * Tests can print text that looks like a report, so a rule is tied to a stage or to neighbouring
 * lines wherever the format allows.  An error message after the last matched line is put down to
 * another program, so the closing lines of a report need rules too.
 *
 * The runner's `pass_rules` read the output in a second pass, so that they cannot change which
 * tests have failed.
 */
#ifndef TC_RUNNER_H
#define TC_RUNNER_H

#include "base/json.h"
#include "base/pattern.h"

enum stage {
	ANY,     /* as a rule's `next`, no change */
	OUTSIDE, /* at first, and after a report */
	RUNNING, /* tests are printing what they like */
	LISTING, /* the runner is naming what failed */
	ASIDE,   /* the runner is printing anything else */
};

struct scan;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): members are in the order of a row. */
struct rule {
	enum stage stage;
	struct pattern pattern;
	void (*act)(struct scan *);
	enum stage next;
};

struct runner {
	const char *name;
	struct pattern sign;     /* searched for in the whole output */
	struct rule *rules;      /* ends with { 0 } */
	struct rule *pass_rules; /* likewise, or NULL if the output never names a pass */
	/* The exit codes that mean failed tests, or NULL if the runner exits with their count. */
	const char *exit_codes;
	/* Each count is the sum of group 1 over all matches of its pattern in a report's totals. */
	struct pattern failed, ran, skipped;
	struct pattern waived; /* of those that `ran`, the ones that were expected to fail */
	const char *nesting;   /* between a suite and what it holds; by default " > " */
	size_t indent;         /* the spaces for each level of its tree; by default 2 */
	const char *joint;     /* between a file and a name in an id; by default " > " */
	struct pattern idle;   /* its message when it finds no tests and prints no report */
	bool many_reports;     /* one run of it has a report for each package or target */
	void (*finish)(struct scan *);
};

/* Ends with { 0 }. */
extern struct runner runners[];

const char *runner_joint(const struct runner *);

/*
 * The state of one runner's reading.  `tests` holds failed tests, or in the second pass the tests
 * that passed or were skipped.  Each is an object with these members:
 *
 *	name	its name, preceded by those of its suites
 *	file	the file that it is in, which is part of its id
 *	unit	its package or target, which is part of its id
 *	near	a file that it is in or that its stack trace names, which is not part of its id
 *	module	a dotted name, one part of which is the stem of its file
 *	package	a Go import path, which says in what folder `near` is
 *	weight	how much it adds to the runner's count, if not 1
 *	doubtful	it may be a test's own output, and is dropped if the count is then right
 *	skipped	it did not run, or was not expected to pass
 */
struct scan {
	struct runner *runner;
	enum stage stage;
	const char *text; /* the whole output */
	const struct rule *rule;
	struct match match;

	json_t *tests;
	size_t settled;  /* how many of `tests` belong to reports that have ended */
	json_t *notes;   /* an object, for a runner's own hooks */
	json_t *suites;  /* the names around the present test, outermost first */
	json_t *red_at;  /* the offset of each report of failure */
	size_t read_to;  /* the offset at which the last match ended */
	long failed;     /* by the runner's own count */
	long parents;    /* how many of `failed` may be only parents of failed tests */
	long ran;        /* valid only if `counted` */
	long waived;     /* how many of `ran` were skipped or expected to fail */
	long unfinished; /* reports that began and did not end */
	long reports;    /* reports that ended */
	bool counted;
	bool ends_red; /* its last report is of failures */
	bool troubled; /* something failed that is no test, or tests were left out */
};

/* The common actions.  A test's members come from named groups of the match, such as (?<name>). */
void on_begin(struct scan *);
void on_place(struct scan *); /* sets the file or unit of the failures that follow */
void on_failure(struct scan *);
void on_detail(struct scan *); /* adds members to the last failure */
void on_totals(struct scan *);
void on_trouble(struct scan *);

/*
 * Helpers for a runner's own actions.  The caller frees a group, which may be NULL.  Tests are
 * lent.
 */
char *scan_group(const struct scan *, const char *name);
long scan_number(const struct scan *, const char *name);
json_t *scan_add(struct scan *, const char *name);
json_t *scan_last(const struct scan *);
void scan_end_report(struct scan *, bool red);
/*
 * Enters the suite (?<name>) at depth (?<indent>).  The caller frees the full name that it returns.
 */
char *scan_enter_indented(struct scan *);

/* Applies the rules to plain text.  The scan points into the text, and has to be released. */
void scan_output(struct scan *, struct runner *, struct rule *rules, const struct buf *text);
/* Whether the named failures match the runner's own totals, and nothing else went wrong. */
bool scan_adds_up(const struct scan *);
void scan_release(struct scan *);

extern struct rule automake_output_rules[], meson_output_rules[];
extern struct rule bats_output_rules[], bun_output_rules[], cargo_output_rules[],
    ctest_output_rules[], go_output_rules[], jest_output_rules[], maven_output_rules[],
    minitest_output_rules[], mocha_output_rules[], node_spec_output_rules[],
    node_tap_output_rules[], phpunit_output_rules[], prove_output_rules[], pytest_output_rules[],
    rspec_output_rules[], unittest_output_rules[], vitest_output_rules[];
extern struct rule bats_pass_rules[], bun_pass_rules[], cargo_pass_rules[], ctest_pass_rules[],
    go_pass_rules[], jest_pass_rules[], mocha_pass_rules[], node_spec_pass_rules[],
    node_tap_pass_rules[], pytest_pass_rules[], unittest_pass_rules[], vitest_pass_rules[];
void automake_finish(struct scan *);
void bats_finish(struct scan *);
void cargo_finish(struct scan *);
void go_finish(struct scan *);
void prove_finish(struct scan *);

#endif
