/*
 * Agent calls as jobs.  The caller leaves the prompt in the job's folder.  The call's result is
 * written there before anything else is done with it, so a call that finished just before a crash
 * can be collected by the next session and is not paid for twice.
 *
 * The answer, which the caller owns, has the call's `receipt`.  If the call failed, the answer also
 * has `recovery` and `parking`, the requests to give to tc-recover and tc-park.
 */
#ifndef TC_JOB_CALL_H
#define TC_JOB_CALL_H

#include "filter/filter.h"

#define CALL_PRINTS "receipt recovery parking"

extern const struct field call_fields[];

/*
 * Calls a coder, a fixer or a resolver in the task's workspace.  It also takes the steps `collect`
 * and `probe`, for any seat.
 */
json_t *call_worker(const struct call *, const json_t *request, struct status *);
/* Calls a reviewer in a clean checkout, whose instruction files are those of the task's base. */
json_t *call_reviewer(const struct call *, const json_t *request, struct status *);

#endif
