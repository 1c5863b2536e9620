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

#endif
