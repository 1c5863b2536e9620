/* The two extra runs that show what a task's green is worth. */
#ifndef TC_EXPERIMENTS_H
#define TC_EXPERIMENTS_H

#include "policy/evidence/change.h"

/* `evidence: false` turns them off, unless the task has a rule that needs them. */
bool experiments_are_on(const json_t *request);
/* Each is the names of the checks to run, and is empty if that run is not needed. */
json_t *checks_for_new_tests(const struct change *, const json_t *request);
json_t *checks_for_old_tests(const struct change *, const json_t *request);

json_t *experiments_decide(const json_t *request, struct status *);

#endif
