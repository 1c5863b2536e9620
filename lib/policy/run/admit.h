/* Whether other tasks stand in a task's way. */
#ifndef TC_ADMIT_H
#define TC_ADMIT_H

#include "policy/run/run.h"

/*
 * A task that it depends on, or one of an earlier wave that holds its scope, if such a task is
 * still to come.  One that has stopped stands in nobody's way.  What it has compared once, it
 * does not compare again.
 */
struct wait admit_obstacle(const struct run *, struct run_task *);
/* Commits that were taken off the branch together go back in their order.  NULL if it is next. */
const struct run_task *admit_earlier_commit(const struct run *, const struct run_task *);

#endif
