/* The files in a task's workspace that git ignores: which are work all the same, and keeping the
 * rest. */
#ifndef TC_JOB_IGNORED_H
#define TC_JOB_IGNORED_H

#include "verb/job/snapshot.h"

/* Whether the agent's index may list other files than ours does.  Ask before ours is changed. */
bool ignored_index_was_used(const struct workspace *);
/* Takes out of our index each ignored file that the agent has taken out of its own. */
bool ignored_untrack(const struct workspace *, struct status *);
/* After `git add` of the `untracked`: adds the ignored files that land, and lists the others. */
bool ignored_sort_out(struct snapshot *, const struct job *, const struct workspace *,
    const json_t *untracked, struct status *);
/* Moves those others into the run's folder, with any commits that the agent made for itself. */
bool ignored_keep(
    const struct snapshot *, const struct job *, const struct workspace *, struct status *);

#endif
