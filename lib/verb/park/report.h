/*
 * Reading the report that a wrapper writes to the file TC_RESULT.  The agent can write that file
 * too, so every value is checked before it is used.  The caller owns each result.
 */
#ifndef TC_PARK_REPORT_H
#define TC_PARK_REPORT_H

#include "base/json.h"

/* Reads and removes the file.  If its content is invalid, the status's message has a warning. */
json_t *report_take(const char *path, struct status *);
/*
 * Adds the report's cost and tokens to the totals in `result`, and replaces the `sessionId` and
 * `allowances` there with the report's.
 */
void report_add_usage(json_t *result, const json_t *report);
/*
 * Returns the report's `evidence`, or else the last line of the log, with secrets masked.  Returns
 * NULL if there is neither.  `report` may be NULL.
 */
json_t *report_evidence(const json_t *report, const char *log);

#endif
