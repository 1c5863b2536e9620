/*
 * Warns of scopes that are probably mistyped.  A scope that does not exist may be a new file,
 * so it is reported only if a very similar path does exist.
 */
#ifndef TC_TYPOS_H
#define TC_TYPOS_H

#include "base/json.h"

/* Returns {warnings}. The request is as in plan.h, and also lists the repository's `files`. */
json_t *typos_decide(const json_t *request, struct status *);

#endif
