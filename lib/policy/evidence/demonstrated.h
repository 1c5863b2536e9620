/* Which tests fail without a change and pass with it. */
#ifndef TC_DEMONSTRATED_H
#define TC_DEMONSTRATED_H

#include "policy/evidence/change.h"

struct trial {
	const json_t *request;
	const struct change *change;
	const json_t *proof, *new_tests; /* by readings_of() */
	const json_t *changed;           /* an index of tests_changed() */
	const json_t *without_assertion; /* by tests_without_assertion() */
	bool weakened; /* some test of the parent's, named or not, may have been made to fit */
};

/* Their whole ids; where a runner names none, the test files or the check. */
json_t *demonstrated_by(const struct trial *);

#endif
