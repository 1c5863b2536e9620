/*
 * The lifecycle of a task, as `tc-ledger next` answers it.  The task's entry in the plan and
 * its events determine exactly one next step.  The caller appends the answer's `events` to
 * the journal, takes the step, and then appends the answer's `receipt` with the results
 * filled in.
 */
#ifndef TC_NEXT_H
#define TC_NEXT_H

#include "policy/task/request.h"

/* Returns the first row of the lifecycle table whose condition holds.  There always is one. */
const struct transition *next_transition(const struct situation *);
json_t *next_decide(const json_t *request, struct status *);

#endif
