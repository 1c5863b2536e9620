/* Decides whether two runs of one gate had the same results. */
#ifndef TC_COMPARE_H
#define TC_COMPARE_H

#include "base/json.h"

/* Compares `checks` with `otherChecks`.  A check that only one of them has is a difference. */
json_t *compare_decide(const json_t *request, struct status *);

#endif
