/* What has become of the parent's tests. */
#ifndef TC_WEAKENED_H
#define TC_WEAKENED_H

#include "policy/evidence/change.h"

/* failures_read() of each check, by its name, with `green` and `timedOut`. */
json_t *readings_of(const json_t *checks);

/*
 * The whole ids that fail in `old_tests`, the readings of the parent's tests on the new code,
 * and not in the `proof`.  A check that fails with no name is added to `unnamed`, in words.
 */
json_t *tests_changed(
    const json_t *request, const json_t *proof, const json_t *old_tests, json_t *unnamed);
/* Those that passed on the parent and did not run.  A count that fell goes to `unnamed`. */
json_t *tests_gone(const struct change *, const json_t *proof, json_t *unnamed);

#endif
