/*
 * Gathers input for a verb that was given a step's request and its `site`.  The task's change comes
 * from git, and the results of its proofs come from the jobs' folders.  See tc-job(7).
 */
#ifndef TC_FROM_JOB_H
#define TC_FROM_JOB_H

#include "base/field.h"

/*
 * Adds `changedPaths`, `addedPaths`, `removedPaths`, `diffFile`, `recordFile`, `gatePaths`,
 * `proofs`, `checks` and the extra runs, each only if the verb's table has that field.  To keep the
 * recorded request small, it removes `site` and lists only the changed paths among those that a
 * check opened.
 */
bool gather_from_job(const struct field *table, json_t *request, struct status *);

#endif
