/*
 * Calling a reviewer.  The workspace is read-only, and the reviewer's final message has to be a
 * verdict.  The verdict is void if the reviewer tried to write to the tree, or if the tree changed.
 * The caller owns the result.
 */
#ifndef TC_REVIEW_CALL_H
#define TC_REVIEW_CALL_H

#include "sys/git.h"
#include "verb/park/dispatch.h"

#define REVIEW_PRINTS DISPATCH_PRINTS " verdict findings watched voided"

/* The status is EXIT_YES only for a PASS that is not void. */
json_t *review_call(const struct call *, const json_t *request, struct status *);
/* Does the same, with the caller's description of the work tree that is the request's `cwd`. */
json_t *review_call_in(const struct call *, const json_t *request, struct git, struct status *);

#endif
