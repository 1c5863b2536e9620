/* The fix ladder: what is tried, and in what order, once a gate is red. */
#ifndef TC_LADDER_H
#define TC_LADDER_H

#include "base/json.h"

/* Takes in one of a task's events.  `spent` is an array of its fix.rung events since release. */
void ladder_add(json_t *spent, const json_t *event);
/* The first rung with no outcome on this base, or NULL. */
const char *ladder_next(const json_t *spent, const char *base_head);

/* `tc-review rung`: {rung}, from what ledger_gather_task() left in the request. */
json_t *ladder_decide(const json_t *request, struct status *);

#endif
