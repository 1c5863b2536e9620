/*
 * `tc-ledger next`: the lifecycle.  From a task's entry and its state it names the one step
 * that comes next.  The caller appends the answer's `events`, takes the step, and appends
 * the answer's `receipt` with what happened filled in.
 */
#ifndef TC_NEXT_H
#define TC_NEXT_H

#include "policy/task/request.h"

/* The first row of the table that holds. */
const struct transition *next_transition(const struct situation *);
json_t *next_decide(const json_t *request, struct status *);

#endif
