/*
 * The files in a task's workspace that git ignores.  Some of them count as the task's work and are
 * added to its tree.  The others are moved to the run's folder when the task gives up the
 * workspace, so that they are not lost.
 *
 * "Our index" is the one kept outside the work tree.  The agent's index is in the work tree's .git.
 */
#ifndef TC_JOB_IGNORED_H
#define TC_JOB_IGNORED_H

#include "verb/job/snapshot.h"

/*
 * Whether the agent's index may list different files from ours.  It compares their sizes, so call
 * it before changing our index.
 */
bool ignored_index_was_used(const struct workspace *);
/* Removes from our index each ignored file that the agent has removed from its own index. */
bool ignored_untrack(const struct workspace *, struct status *);
/*
 * Adds to our index the ignored files that count as work, and lists the other ones in the
 * snapshot's `ignored`.  Call it after the `untracked` files have been added.
 */
bool ignored_sort_out(struct snapshot *, const struct job *, const struct workspace *,
    const json_t *untracked, struct status *);
/* Moves the snapshot's `ignored` files, and any commits the agent made, to the run's folder. */
bool ignored_keep(
    const struct snapshot *, const struct job *, const struct workspace *, struct status *);

#endif
