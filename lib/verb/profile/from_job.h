/*
 * Gathering for a verb that was handed a step's request and its `site`: the task's change from
 * git, and the results of its proofs from the folders that jobs have left.  See tc-job(7).
 */
#ifndef TC_FROM_JOB_H
#define TC_FROM_JOB_H

#include "base/field.h"

/*
 * Adds what the verb's table has of `changedPaths`, `addedPaths`, `removedPaths`, `diffFile`,
 * `recordFile`, `gatePaths`, `proofs`, `checks` and the extra runs.  Of the paths that a check
 * opened only the changed ones are kept, and the `site` goes, so that little is recorded.
 */
bool gather_from_job(const struct field *table, json_t *request, struct status *);

#endif
