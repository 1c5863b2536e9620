/* What has become of the parent's tests. */
#ifndef TC_WEAKENED_H
#define TC_WEAKENED_H

#include "policy/evidence/change.h"

/* failures_read() of each check, by its name, with `green` and `timedOut`. */
json_t *readings_of(const json_t *checks);
/* Whether its runner says where it lies. */
bool failure_has_place(const json_t *failure);

/*
 * The whole ids that fail in `old_tests`, the readings of the parent's tests on the new code,
 * and not in the `proof`.  A check that fails with no name is added to `unnamed`, in words.
 */
json_t *tests_changed(const json_t *request, const struct change *, const json_t *proof,
    const json_t *old_tests, json_t *unnamed);
/* Those that passed on the parent and did not run.  A count that fell goes to `unnamed`. */
json_t *tests_gone(const struct change *, const json_t *proof, json_t *unnamed);
/*
 * In words, the tests that pass by checking little or by not running.  With `edits_named`, the
 * two above have found something, and would only be repeated by what the files have lost.
 */
json_t *tests_weak(
    const struct change *, const json_t *proof, const json_t *without_assertion, bool edits_named);

#endif
