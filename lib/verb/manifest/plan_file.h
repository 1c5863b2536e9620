/*
 * Reading a plan's file into a request.  The file may be in trustcore's own JSON format, or in any
 * format that can be imported.
 */
#ifndef TC_PLAN_FILE_H
#define TC_PLAN_FILE_H

#include "filter/filter.h"

/*
 * Reads the file that the first argument names, or standard input, and adds `plan`, `planName` and
 * `wholeHashes` to the request.  For an imported file it also adds `notes` and `planPath`.
 */
bool manifest_gather_plan(const struct call *, json_t *request, struct status *);
/* Does the same, and adds `absent`: the paths that the description names and `repo` lacks. */
bool manifest_gather_description(const struct call *, json_t *request, struct status *);

#endif
