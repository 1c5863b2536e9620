/* Which of a gate's checks a change has to answer for, against the baseline of its parent. */
#ifndef TC_BLAME_H
#define TC_BLAME_H

#include "base/json.h"

/* The name of the check that stands for `markedPaths`. */
#define CONFLICT_MARKERS "conflict-markers"

/*
 * Judges `checks` by the request's `baseSha`, `changedPaths`, `markedPaths`, `targets` and
 * `allowFewerTests`, and by the commands record.  It gives
 *
 *	verdicts	for each `check`: its `baseline`, its `reading` by failures_read(), `why`
 *			it is introduced or else null, and the whole `ids` that are not excused
 *	unproven	the targets that did not fail, but cannot be seen to have passed
 */
json_t *blame_checks(const json_t *request, const json_t *record, const json_t *checks);
/* What the parent did in the check of that name, or NULL if that is not known. */
const json_t *baseline_for(const json_t *request, const json_t *record, const char *name);

#endif
