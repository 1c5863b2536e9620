/* A scope that is not there is either new or mistyped.  One that is nearly there is suspect. */
#ifndef TC_TYPOS_H
#define TC_TYPOS_H

#include "base/json.h"

/* {warnings}, for the request's plan, as in plan.h, and the repository's `files`. */
json_t *typos_decide(const json_t *request, struct status *);

#endif
