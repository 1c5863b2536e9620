/* Calling a wrapper by its contract, inside the boundary, and again after each park. */
#ifndef TC_DISPATCH_H
#define TC_DISPATCH_H

#include "sys/child.h"
#include "verb/park/parking.h"

#define DISPATCH_PRINTS \
	PARKING_PRINTS " outcome exitCode timedOut costUsd evidence seconds boundary" \
		       " tokens sessionId allowances"

extern const struct field dispatch_fields[];

/*
 * Prints the events of any park, and returns the last line, {kind:"result", ...}, with a status
 * of EXIT_NO unless the wrapper ended with 0.  With an observer the workspace is read-only,
 * and where no boundary can make it so, nothing is run.
 */
json_t *dispatch(const struct call *, const json_t *request, struct observer *, struct status *);

#endif
