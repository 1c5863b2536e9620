/*
 * Calling an agent's wrapper inside the sandbox, by the contract in tc-wrapper(7).  After a rate
 * limit it waits and calls again, unless the request has `once`.
 */
#ifndef TC_DISPATCH_H
#define TC_DISPATCH_H

#include "sys/child.h"
#include "verb/park/parking.h"

#define DISPATCH_PRINTS \
	PARKING_PRINTS " outcome exitCode timedOut costUsd evidence seconds boundary" \
		       " tokens sessionId allowances"

extern const struct field dispatch_fields[];

/*
 * Prints the events of each park as they happen, and returns a new {kind:"result", ...} object.
 * The status is EXIT_NO unless the wrapper exited with 0.  With an observer the workspace is
 * read-only, and if no sandbox is available to enforce that, the wrapper is not run.
 */
json_t *dispatch(const struct call *, const json_t *request, struct observer *, struct status *);

#endif
