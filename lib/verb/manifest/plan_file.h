/* A plan's file: trustcore's own JSON, or anything that can be imported. */
#ifndef TC_PLAN_FILE_H
#define TC_PLAN_FILE_H

#include "filter/filter.h"

/*
 * Folds in `plan` and `planName`, from the argument or else standard input, and `wholeHashes`.
 * For a file that had to be imported it also folds in `notes` and `planPath`.
 */
bool manifest_gather_plan(const struct call *, json_t *request, struct status *);
/* The same, and which of the paths that a description names are `absent` from the `repo`. */
bool manifest_gather_description(const struct call *, json_t *request, struct status *);

#endif
