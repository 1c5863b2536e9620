/*
 * The parts of classifying an agent's output that depend on the environment: the time zone, the
 * user's patterns in TC_PATTERNS, and the report in TC_RESULT.
 */
#ifndef TC_RECOVER_CALL_H
#define TC_RECOVER_CALL_H

#include "base/field.h"

/* The fields of one line of the file TC_PATTERNS. */
extern const struct field user_pattern_fields[];

/* Adds our time zone as `tz`, and the file TC_PATTERNS as `patterns`, if the request lacks them. */
bool recover_call_gather(json_t *request, struct status *);
/* Writes the failure to the file that TC_RESULT names.  Does nothing if that variable is unset. */
bool recover_call_report(const json_t *failure, struct status *);

#endif
