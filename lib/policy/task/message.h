/*
 * Writes the message of a task's commit: the subject, the prompt, the agent's account and the
 * trailers.  Text that an agent wrote cannot forge a trailer or trigger an action on a forge.
 */
#ifndef TC_MESSAGE_H
#define TC_MESSAGE_H

#include "base/json.h"

/*
 * Returns the message as a JSON string.  The request is a line of `tc-manifest tasks`, to
 * which the task's `review`, `proof`, `subject` and `account` and the plan's `settings` are
 * added.
 */
json_t *message_decide(const json_t *request, struct status *);

#endif
