/*
 * Finds the tests that demonstrate a change: they fail without it and pass with it.  A trial
 * borrows all of its members.
 */
#ifndef TC_DEMONSTRATED_H
#define TC_DEMONSTRATED_H

#include "policy/evidence/change.h"

struct trial {
	const json_t *request;
	const struct change *change;
	const json_t *proof, *new_tests; /* results of readings_of() */
	const json_t *changed;           /* an index of the result of tests_changed() */
	const json_t *without_assertion; /* the result of tests_without_assertion() */
	bool weakened; /* an existing test may have been altered to suit the new code */
};

/*
 * Returns an array of the tests' full ids.  If the runner names no tests, the array holds the
 * test files or the name of the check instead.
 */
json_t *demonstrated_by(const struct trial *);

#endif
