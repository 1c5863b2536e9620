/* Whether two runs of one gate came out alike. */
#ifndef TC_COMPARE_H
#define TC_COMPARE_H

#include "base/json.h"

/* Of `checks` and `otherChecks`.  A check that only one of them has is a difference. */
json_t *compare_decide(const json_t *request, struct status *);

#endif
