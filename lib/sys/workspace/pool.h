/*
 * A pool of reusable workspaces.  The pool is a folder of numbered homes (see workspace.h).  A job
 * takes a workspace by holding flock(2) on its home, so the workspace is freed however the job
 * ends.  Between jobs a workspace may be lent to a task.  It stays lent, and cannot be taken, for
 * as long as the task's symbolic link points to it.
 */
#ifndef TC_POOL_H
#define TC_POOL_H

#include "sys/workspace/workspace.h"

/* Takes the free workspace with the lowest number from `first` on, creating it if need be. */
bool pool_take(
    struct workspace *, const char *pool, long long first, const char *git_dir, struct status *);
/* Lends the workspace to a task, by creating the symbolic link `link` to its work tree. */
bool pool_lend(const struct workspace *, const char *link, struct status *);
/*
 * Finds the workspace that the link points to, if there is one.  In version 1 of the run's folder,
 * the work tree itself is at the link's path and the task's folder is its home.  That layout is
 * recognised too.
 */
bool pool_find_lent(struct workspace *, const char *link, const char *git_dir);
/* Ends the loan by removing the link. */
bool pool_give_back(const struct workspace *, const char *link, struct status *);

/* Removes every workspace that is free, and the pool if that leaves it empty. */
bool pool_drain(const char *pool, struct status *);

#endif
