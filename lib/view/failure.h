/*
 * Describes failures in words.  The add_ functions append to the caller's buffer.  Their text can
 * come from agents and checks, so it has to be escaped before it is shown.
 */
#ifndef TC_FAILURE_H
#define TC_FAILURE_H

#include "base/json.h"

/* Adds the failing tests, findings, paths or evidence that an event holds, if it has any. */
void add_failure(struct buf *, const json_t *event);
/* Adds the event's `reason`, which is a sentence about a check, reworded for people. */
void add_plain_reason(struct buf *, const json_t *event);
void add_finding(struct buf *, const json_t *finding);
/* Whether the event is about a failed agent call.  Its `reason` is then a code from tc-recover. */
bool is_fault(const json_t *event);
/* Adds a phrase such as "the agent ended with an error (exit 2)" if is_fault() is true. */
void add_fault(struct buf *, const json_t *event);
/* Explains a reason that `tc-ledger next` gives for quarantining or blocking a task. */
void add_reason(struct buf *, const char *reason);
/* Returns static advice on what a person can do about that reason, or NULL. */
const char *say_remedy(const char *reason);

#endif
