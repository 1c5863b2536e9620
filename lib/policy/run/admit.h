/* Decides whether a task has to wait for other tasks before it takes a step. */
#ifndef TC_ADMIT_H
#define TC_ADMIT_H

#include "policy/run/run.h"

/*
 * Returns the unfinished task that this task has to wait for: a dependency, or a task of an
 * earlier wave whose scope overlaps.  `what` is NULL if there is none.  A task that has
 * stopped is no obstacle.  The search resumes at task->may_overlap, so tasks that were ruled
 * out are not compared again.
 */
struct wait admit_obstacle(const struct run *, struct run_task *);

#endif
