/* Jobs on a task's trees alone, which need no workspace. */
#ifndef TC_TREES_H
#define TC_TREES_H

#include "filter/filter.h"

#define STACK_PRINTS "outcome movedTree failureClass reason"

extern const struct field trees_fields[];

/*
 * Leaves the files `changed` and `added` in the job's folder, as lists of paths with NULs between.
 * They are of `movedTree` against `ontoTree`, and then `marked` has those with conflict markers;
 * or else of the task's tree against its base.
 */
json_t *list_changes(const struct call *, const json_t *request, struct status *);
/* Puts the task's change on top of `ontoTree`.  The status is EXIT_NO if it will not go there. */
json_t *stack_change(const struct call *, const json_t *request, struct status *);
/* Leaves the file `diff` for a reviewer.  The status is EXIT_NO if it is too large for one. */
json_t *write_review_diff(const struct call *, const json_t *request, struct status *);

#endif
