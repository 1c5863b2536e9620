/* The message of a task's commit. */
#ifndef TC_MESSAGE_H
#define TC_MESSAGE_H

#include "base/json.h"

/* As a string, from a line of `tc-manifest tasks` with its `review`, `proof`, `subject` and
 * `account`, and the plan's `settings`. */
json_t *message_decide(const json_t *request, struct status *);

#endif
