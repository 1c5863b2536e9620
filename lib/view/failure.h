/* What went wrong, in words.  Nothing here is printable yet. */
#ifndef TC_FAILURE_H
#define TC_FAILURE_H

#include "base/json.h"

/* The failing tests, findings, paths or evidence that an event holds, if any. */
void add_failure(struct buf *, const json_t *event);
/* Its `reason`, which is a sentence about a check. */
void add_plain_reason(struct buf *, const json_t *event);
void add_finding(struct buf *, const json_t *finding);
/* Whether it tells of a call that failed.  Its `reason` is then tc-recover's, and not for people.
 */
bool is_fault(const json_t *event);
/* "the agent ended with an error (exit 2)", or nothing. */
void add_fault(struct buf *, const json_t *event);
/* Why a task was quarantined or blocked: a reason of `tc-ledger next`, in words. */
void add_reason(struct buf *, const char *reason);
/* What a person can do about that reason, or NULL. */
const char *say_remedy(const char *reason);

#endif
