/* What a wrapper wrote to TC_RESULT.  The agent can write there too, so none of it is trusted. */
#ifndef TC_PARK_REPORT_H
#define TC_PARK_REPORT_H

#include "base/json.h"

/* Reads and removes the file.  Rubbish leaves a warning in the status. */
json_t *report_take(const char *path, struct status *);
/* Adds its cost and tokens to a result's, and replaces that one's `sessionId` and `allowances`. */
void report_add_usage(json_t *result, const json_t *report);
/* The wrapper's own evidence, else the last line of its log; or NULL. */
json_t *report_evidence(const json_t *report, const char *log);

#endif
