/*
 * A pool of workspaces: a folder of numbered homes, which are used again and again.  One is
 * taken for a job by the kernel's lock, so it is free again however the job ends.  Between jobs
 * it may be lent to a task, and it is so for as long as the task's link leads to it.
 */
#ifndef TC_POOL_H
#define TC_POOL_H

#include "sys/workspace/workspace.h"

/* The free one with the lowest number from `first` on, which is new if need be. */
bool pool_take(
    struct workspace *, const char *pool, long long first, const char *git_dir, struct status *);
bool pool_lend(const struct workspace *, const char *link, struct status *);
/*
 * The one that the link leads to, if there is one.  Version 1 of the run's folder has a work tree
 * where the link is now, with the task's folder as its home; that is found too.
 */
bool pool_find_lent(struct workspace *, const char *link, const char *git_dir);
bool pool_give_back(const struct workspace *, const char *link, struct status *);

/* Removes every workspace that is free, and the pool if that leaves it empty. */
bool pool_drain(const char *pool, struct status *);

#endif
