/*
 * Agent calls as jobs.  The prompt is in the job's folder, and a call's result goes there first,
 * so that one which finished just before a crash is collected afterwards and not paid for again.
 *
 * The answer has the call's `receipt`.  If it failed, `recovery` and `parking` are the requests
 * that tc-recover and tc-park decide on.
 */
#ifndef TC_JOB_CALL_H
#define TC_JOB_CALL_H

#include "filter/filter.h"

#define CALL_PRINTS "receipt recovery parking"

extern const struct field call_fields[];

/* A coder, a fixer or a resolver, in the task's workspace; or `collect` or `probe`, for any seat.
 */
json_t *call_worker(const struct call *, const json_t *request, struct status *);
/* A reviewer, in a clean checkout that has the instruction files of the base. */
json_t *call_reviewer(const struct call *, const json_t *request, struct status *);

#endif
