/* Which extra run is to be made next.  Each is made once, and once more if it is in doubt. */
#ifndef TC_NEXT_RUN_H
#define TC_NEXT_RUN_H

#include "policy/evidence/change.h"

/* "newTests", "oldTests" or NULL, given whether anything rests on the red of each. */
const char *run_in_doubt(const json_t *request, bool new_tests_matter, bool old_tests_matter);
/* {name, code, paths, checks, alone, timeoutSeconds} for `tc-review try`, or NULL. */
json_t *next_run(const struct change *, const json_t *request, const char *in_doubt);

#endif
