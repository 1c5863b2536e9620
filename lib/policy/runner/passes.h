/* Collects the tests that passed or were skipped, from a runner's text or its JUnit report. */
#ifndef TC_PASSES_H
#define TC_PASSES_H

#include "policy/runner/runner.h"

struct passes {
	json_t *passed, *skipped; /* tests by id */
	long expected;            /* at least so many passed, by the runners' own counts */
	bool some_unnamed;        /* a test may have passed that is not among them */
};

/* Adds the tests that a scanned output names.  Passes are added only if it names all of them. */
void passes_from_text(struct passes *, const struct scan *, const struct buf *text);
/* Replaces the tests with those from junit_read(), or merges the two if the text names more. */
void passes_from_report(struct passes *, const json_t *report);

#endif
