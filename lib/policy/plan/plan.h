/*
 * Checks a tc-run plan, fills in its defaults, and puts its tasks in wave order.  See
 * tc-plan(5).  Arguments are borrowed and results are owned.
 *
 * A request holds either the `plan` as it was written, or the `prompt` and `paths` of a
 * single task.  Its `runId` and `gateCommand` override the plan's.  `planName` is the base
 * name of the plan's file, and `planPath` is the path of a file that was imported.
 */
#ifndef TC_PLAN_H
#define TC_PLAN_H

#include "base/json.h"

/* A task's values for these keys override the plan's.  A key that neither sets is left out. */
#define EVIDENCE_KEYS "evidence protectTests requireTest"
#define PLAN_SETTINGS \
	"runId setup repair copy writable gate allowRedBase limits context sharedPaths overlap " EVIDENCE_KEYS

/* Parses a plan in trustcore's own JSON format, and checks only its keys and their types. */
json_t *plan_parse(const struct buf *text, struct status *);
/* Returns the value for the request's `wholeHashes` (see identity.h), even for an invalid plan. */
json_t *plan_whole_hashes(const json_t *request);
/* Returns the plan as it was written, or fails if it is not valid. */
json_t *plan_checked(const json_t *request, struct status *);
/* Returns an array of the tasks in wave order.  Each task also carries the run's settings. */
json_t *plan_tasks(const json_t *request, struct status *);
/* Returns the run's settings, together with `taskIds`, `taskClasses` and `waves`. */
json_t *plan_settings(const json_t *request, struct status *);

#endif
