/*
 * A tc-run plan: checked, with its defaults filled in, and its tasks in wave order.
 *
 * A request holds the `plan` as it was written, or one task's `prompt` and `paths`.
 * Its `runId` and `gateCommand` beat the plan's; `planName` is the file's base name.
 */
#ifndef TC_PLAN_H
#define TC_PLAN_H

#include "base/field.h"

#define PLAN_SETTINGS "runId setup repair copy writable gate allowRedBase limits"

/* Every key that a plan may hold, at any depth. */
extern const struct field plan_fields[];

/* What to gather as the request's `wholeHashes`; see identity.h.  The plan need not be valid. */
json_t *plan_whole_hashes(const json_t *request);
/* An array: each task, with the run's settings. */
json_t *plan_tasks(const json_t *request, struct status *);
/* The run's settings, with `taskIds`, `taskClasses` and `waves`. */
json_t *plan_settings(const json_t *request, struct status *);

#endif
