/*
 * All that is known of test runners, as data.  To teach it another, add a row to runners.c
 * with its rules, and a real run of it to t/fixtures/runs.ndjson.
 *
 * A runner whose `sign` is in the output reads all of it, a line at a time.  The first rule
 * that fits the line, in the present stage, is acted on.  A rule's pattern starts at the line
 * and may look at the lines after it; every line ends with a newline.  Tests can print
 * look-alikes, so a rule is tied to a stage or to its neighbours wherever the format allows.
 * An error after the last rule is taken for another program's, so a report's tail needs rules too.
 * Its `pass_rules` then read the output again, so that they cannot change what has failed.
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
	ASIDE,   /* it is saying something else */
};

struct scan;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that a row is read. */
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
	struct rule *pass_rules; /* the same, or NULL if its text never names a pass */
	const char *exit_codes;  /* a word list, for failed tests; NULL for their number */
	/* Each is the sum of its group 1, over all its matches in a report's totals. */
	struct pattern failed, ran, skipped;
	struct pattern waived; /* of those that `ran`, the ones that were expected to fail */
	const char *nesting;   /* between a suite and what it holds; by default " > " */
	size_t indent;         /* the spaces for each level of its tree; by default 2 */
	const char *joint;     /* between a file and a name in an id; by default " > " */
	struct pattern idle;   /* how it says, with no report, that it found no tests */
	bool many_reports;     /* one run of it has a report for each package or target */
	void (*finish)(struct scan *);
};

/* Ends with { 0 }. */
extern struct runner runners[];

const char *runner_joint(const struct runner *);

/*
 * One runner's reading.  A test, which has failed unless `pass_rules` found it, is an object of
 *
 *	name	with its suites
 *	file	where it lies, which goes into its id
 *	unit	its package or target, which goes into its id
 *	near	a file that it lies in or passed through, which does not
 *	module	a dotted name, of which one part is the stem of its file
 *	package	a Go import path, which narrows `near`
 *	weight	how much it adds to the runner's count, if not 1
 *	doubtful	it is dropped if the count is right only without such ones
 *	skipped	it did not run, or was not expected to pass
 */
struct scan {
	struct runner *runner;
	enum stage stage;
	const char *text; /* the whole output */
	const struct rule *rule;
	struct match match;

	json_t *tests;
	size_t settled;  /* so many of them belong to reports that are over */
	json_t *notes;   /* an object, for a runner's own hooks */
	json_t *suites;  /* the names around the present test, outermost first */
	json_t *red_at;  /* the offset of each report of failure */
	size_t read_to;  /* the end of the last rule */
	long failed;     /* by the runner's own count */
	long parents;    /* up to so many of those may only be parents of failed tests */
	long ran;        /* if `counted` */
	long waived;     /* of those, the ones whose result did not matter */
	long unfinished; /* reports that began and did not end */
	long reports;    /* and those that did */
	bool counted;
	bool ends_red; /* its last report is of failures */
	bool troubled; /* something failed that is no test, or tests were left out */
};

/* What rules do.  (?<name>) and the other members of a failure are taken from the match. */
void on_begin(struct scan *);
void on_place(struct scan *); /* says where the next failures lie */
void on_failure(struct scan *);
void on_detail(struct scan *); /* says more of the last failure */
void on_totals(struct scan *);
void on_trouble(struct scan *);

/* For hooks.  A group is a copy, or NULL; a failure is lent. */
char *scan_group(const struct scan *, const char *name);
long scan_number(const struct scan *, const char *name);
json_t *scan_add(struct scan *, const char *name);
json_t *scan_last(const struct scan *);
void scan_end_report(struct scan *, bool red);
/* Makes (?<name>) the suite at its (?<indent>), and returns the whole path, which the caller frees.
 */
char *scan_enter_indented(struct scan *);

/* Reads plain text.  The scan lends from it, and has to be released. */
void scan_output(struct scan *, struct runner *, struct rule *rules, const struct buf *text);
/* Whether the failures are all that went wrong, by the runner's own account. */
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
