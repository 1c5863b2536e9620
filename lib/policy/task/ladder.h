/*
 * The fix ladder: the remedies that are tried, in order, once a gate is red.  Each remedy, or
 * rung, is tried once for each base commit.  The caller owns `spent`, an array of the task's
 * finished fix.rung events, which is emptied when the task is released.
 */
#ifndef TC_LADDER_H
#define TC_LADDER_H

#include "base/json.h"

/* Updates `spent` from the task's next event. */
void ladder_add(json_t *spent, const json_t *event);
/* Returns the first rung that has not been tried on this base, or NULL if all have been. */
const char *ladder_next(const json_t *spent, const char *base_head);

/* Answers `tc-review rung` with {rung}. ledger_gather_task() has put the events in the request. */
json_t *ladder_decide(const json_t *request, struct status *);

#endif
