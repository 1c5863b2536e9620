/*
 * Plans the two extra runs that test a task's tests: the new tests on the old code, and the
 * old tests on the new code.  Arguments are borrowed and results are owned.
 */
#ifndef TC_EXPERIMENTS_H
#define TC_EXPERIMENTS_H

#include "policy/evidence/change.h"

/* `evidence: false` turns the runs off, unless `protectTests` or `requireTest` needs them. */
bool experiments_are_on(const json_t *request);
/* These return the names of the checks to run.  An empty array means that the run is not needed. */
json_t *checks_for_new_tests(const struct change *, const json_t *request);
json_t *checks_for_old_tests(const struct change *, const json_t *request);

json_t *experiments_decide(const json_t *request, struct status *);

#endif
