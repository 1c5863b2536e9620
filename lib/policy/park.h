/* What a wrapper's exit means, and whether a rate limit is waited out. */
#ifndef TC_PARK_H
#define TC_PARK_H

#include "base/json.h"

#define LONGEST_PARK_SECONDS (35 * 86400)

/* `tc-park decide`. */
json_t *park_decide(const json_t *request, struct status *);
/* The class of a failed call.  The wrapper's own word counts only where its status agrees. */
const char *park_failure_class(int exit_code, const char *reported);

#endif
