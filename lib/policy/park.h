/* Interprets a wrapper's exit status, and decides whether to wait out a rate limit. */
#ifndef TC_PARK_H
#define TC_PARK_H

#include "base/json.h"

#define LONGEST_PARK_SECONDS (35 * 86400)

/* Answers `tc-park decide` with {action, reason, waitSeconds, parkCount}. */
json_t *park_decide(const json_t *request, struct status *);
/*
 * Returns the class of a failed call.  The class that the wrapper `reported` is used only if
 * it agrees with the exit status.
 */
const char *park_failure_class(int exit_code, const char *reported);

#endif
