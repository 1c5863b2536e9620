/*
 * A tc-run plan: checked, with its defaults filled in, and its tasks in wave order.
 *
 * A request holds the `plan` as it was written, or one task's `prompt` and `paths`.
 * Its `runId` and `gateCommand` beat the plan's; `planName` is the file's base name, and
 * `planPath` the path of one that was imported.
 */
#ifndef TC_PLAN_H
#define TC_PLAN_H

#include "base/json.h"

/* A task's own beat the plan's, and each is printed only where one of them gives it. */
#define EVIDENCE_KEYS "evidence protectTests requireTest"
#define PLAN_SETTINGS \
	"runId setup repair copy writable gate allowRedBase limits context sharedPaths overlap " EVIDENCE_KEYS

/* A plan's own JSON, with only its keys and their types checked. */
json_t *plan_parse(const struct buf *text, struct status *);
/* What to gather as the request's `wholeHashes`; see identity.h.  The plan need not be valid. */
json_t *plan_whole_hashes(const json_t *request);
/* The plan as it was written, if it is a good one. */
json_t *plan_checked(const json_t *request, struct status *);
/* An array: each task, with the run's settings. */
json_t *plan_tasks(const json_t *request, struct status *);
/* The run's settings, with `taskIds`, `taskClasses` and `waves`. */
json_t *plan_settings(const json_t *request, struct status *);

#endif
