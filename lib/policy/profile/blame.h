/* Decides which of a gate's checks a change has made red, compared with its parent's baseline. */
#ifndef TC_BLAME_H
#define TC_BLAME_H

#include "base/json.h"

/* The name under which conflict markers in `markedPaths` are reported as a failed check. */
#define CONFLICT_MARKERS "conflict-markers"

/*
 * Judges `checks` by the commands record and by the request's `baseSha`, `changedPaths`,
 * `markedPaths`, `targets` and `allowFewerTests`.  The result has two members:
 *
 *	verdicts	for each `check`: its `baseline`, its `reading` from failures_read(), `why`
 *			the change is blamed (or null), and the unmasked `ids` that are not excused
 *	unproven	the targets that did not fail, but that the output does not show passing
 */
json_t *blame_checks(const json_t *request, const json_t *record, const json_t *checks);

#endif
