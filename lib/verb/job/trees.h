/*
 * Jobs that work only on a task's git trees, and need no workspace.  The caller owns each answer.
 */
#ifndef TC_TREES_H
#define TC_TREES_H

#include "filter/filter.h"

#define STACK_PRINTS "outcome movedTree failureClass reason"

extern const struct field trees_fields[];

/*
 * Writes the NUL-separated lists of paths `changed`, `added` and `marked` in the job's folder.  If
 * the request has `ontoTree`, they compare `movedTree` with it, and `marked` lists the files that
 * gain conflict markers.  Otherwise they compare the task's tree with its base, and `marked` is
 * empty.
 */
json_t *list_changes(const struct call *, const json_t *request, struct status *);
/*
 * Merges the task's change onto `ontoTree`.  The status is EXIT_NO if it conflicts, or if the
 * merged change reaches outside the task's scope.
 */
json_t *stack_change(const struct call *, const json_t *request, struct status *);
/* Writes the file `diff` for a reviewer.  The status is EXIT_NO if the diff is too large. */
json_t *write_review_diff(const struct call *, const json_t *request, struct status *);

#endif
