/*
 * Decides which of the files that a setup command created are excluded from a task's diff.
 * They are listed one by one where possible, so that a file that an agent adds beside them is
 * kept.
 */
#ifndef TC_LEFTOVERS_H
#define TC_LEFTOVERS_H

#include "base/json.h"

/*
 * Returns {exclude}. The request has the new `files`, and the new `folders` that hold some of
 * them.  Each folder ends in a slash.
 */
json_t *leftovers_decide(const json_t *request, struct status *);

#endif
