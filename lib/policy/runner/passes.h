/* Which tests passed and which did not run, by a runner's text or by its report. */
#ifndef TC_PASSES_H
#define TC_PASSES_H

#include "policy/runner/runner.h"

struct passes {
	json_t *passed, *skipped; /* tests by id */
	long expected;            /* at least so many passed, by the runners' own counts */
	bool some_unnamed;        /* a test may have passed that is not among them */
};

/* Adds what a finished scan's runner names.  Its passes are believed only if it names them all. */
void passes_from_text(struct passes *, const struct scan *, const struct buf *text);
/* Takes junit_read()'s in their place, unless the text names more. */
void passes_from_report(struct passes *, const json_t *report);

#endif
