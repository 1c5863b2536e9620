/*
 * Builds the events that count against a task's limits.  A receipt records only facts, and
 * the step's `cost` rule decides from them which of these events follows.  Arguments are
 * borrowed, and each function but with_failure() returns a new event, which the caller owns.
 */
#ifndef TC_ATTEMPT_H
#define TC_ATTEMPT_H

#include "policy/task/state.h"

/* Copies the seat, the binding and the log file from the receipt.  `outcome` may be NULL. */
json_t *attempt_event(
    const struct task_state *, const json_t *receipt, const char *type, const char *outcome);
json_t *failed_attempt(const struct task_state *, const json_t *receipt, const char *failure_class,
    const char *fingerprint);
/* Sets the failure's class and fingerprint in `event`, and returns the same event. */
json_t *with_failure(json_t *event, const char *failure_class, const char *fingerprint);
/*
 * Returns a park.parked event with the identity under which the current attempt's parks on
 * this binding are counted.
 */
json_t *park_identity(const struct task_state *, const json_t *binding);
/* This is the `cost` rule of every agent call.  It returns NULL if the call costs nothing. */
json_t *call_cost(const struct task_state *, const json_t *receipt);

#endif
