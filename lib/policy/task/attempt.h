/*
 * The events that are counted against a task.  A step journals facts only, and its `cost` rule
 * picks one of these from them.  Each function returns a new event of the task.
 */
#ifndef TC_ATTEMPT_H
#define TC_ATTEMPT_H

#include "policy/task/state.h"

/* `outcome` may be NULL. */
json_t *attempt_event(
    const struct task_state *, const json_t *receipt, const char *type, const char *outcome);
json_t *failed_attempt(const struct task_state *, const json_t *receipt, const char *failure_class,
    const char *fingerprint);
/* Gives the event that identity, and returns it. */
json_t *with_failure(json_t *event, const char *failure_class, const char *fingerprint);
/* The identity of a park on this binding in the attempt in hand, as a park.parked event. */
json_t *park_identity(const struct task_state *, const json_t *binding);
/* The `cost` rule of every agent call. */
json_t *call_cost(const struct task_state *, const json_t *receipt);

#endif
