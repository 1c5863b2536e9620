/*
 * Finds the parent's tests that a change has altered, removed or weakened.  A reading is what
 * failures_read() makes of a check's output, and `proof` holds the readings of the task's
 * gate.  Arguments are borrowed and results are owned.
 */
#ifndef TC_WEAKENED_H
#define TC_WEAKENED_H

#include "policy/evidence/change.h"

/* Returns an object that maps each check's name to its reading, plus `green` and `timedOut`. */
json_t *readings_of(const json_t *checks);
/* Whether the test runner said which file, module or package the failure is in. */
bool failure_has_place(const json_t *failure);

/*
 * Returns the full ids of the tests that fail in `old_tests` but not in `proof`.  `old_tests`
 * holds the readings of the parent's tests on the new code.  If a check fails without naming
 * a test, a note is appended to `unnamed`.
 */
json_t *tests_changed(const json_t *request, const struct change *, const json_t *proof,
    const json_t *old_tests, json_t *unnamed);
/*
 * Returns the ids of the tests that passed on the parent and no longer run.  If the runner
 * gives only a count, and the count fell, a note is appended to `unnamed`.
 */
json_t *tests_gone(const struct change *, const json_t *proof, json_t *unnamed);
/*
 * Returns notes on the tests that pass only because they check little or are skipped.  Set
 * `edits_named` if tests_changed() or tests_gone() found anything.  The notes from comparing
 * the files' text are then omitted, since they would repeat those findings.
 */
json_t *tests_weak(
    const struct change *, const json_t *proof, const json_t *without_assertion, bool edits_named);

#endif
