/*
 * An extra run is a proof that mixes the two sides of a change: the old code with the new tests, or
 * the new code with the old tests.  Only the checks that run tests take part.
 */
#ifndef TC_EXTRA_RUN_H
#define TC_EXTRA_RUN_H

#include "filter/filter.h"

extern const struct field extra_run_fields[];

/*
 * Makes the run that `tc-profile evidence` has `asked` for, and returns a new answer as prove()
 * does.  The logs go in a subfolder that is named after the run.
 */
json_t *make_extra_run(const struct call *, const json_t *request, struct status *);

#endif
