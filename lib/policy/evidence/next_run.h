/*
 * Chooses which of the extra runs of experiments.h comes next.  Each run is made once, and a
 * second time if its result is in doubt.
 */
#ifndef TC_NEXT_RUN_H
#define TC_NEXT_RUN_H

#include "policy/evidence/change.h"

/*
 * Returns the run to repeat, "newTests" or "oldTests", or NULL.  The flags say whether any
 * conclusion depends on that run's failures.
 */
const char *run_in_doubt(const json_t *request, bool new_tests_matter, bool old_tests_matter);
/* Returns {name, code, paths, checks, alone, timeoutSeconds} for `tc-review try`, or NULL. */
json_t *next_run(const struct change *, const json_t *request, const char *in_doubt);

#endif
