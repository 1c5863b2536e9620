/*
 * `tc-ledger next`: the lifecycle.  From a task's entry and its state it names the one step
 * that comes next.  The caller appends the answer's `events`, takes the step, and appends
 * the answer's `receipt` with what happened filled in.
 */
#ifndef TC_NEXT_H
#define TC_NEXT_H

#include "base/json.h"

json_t *next_decide(const json_t *request, struct status *);

#endif
