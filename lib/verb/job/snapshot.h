/* Telling a task's work from all else in its workspace, and keeping both. */
#ifndef TC_SNAPSHOT_H
#define TC_SNAPSHOT_H

#include "verb/job/job.h"

#define auto_snapshot __attribute__((cleanup(snapshot_release)))

/* Starts as { 0 }. */
struct snapshot {
	char *tree;      /* the work, committed or not */
	json_t *foreign; /* an array: what changed in submodules, and nested repositories */
	json_t *ignored; /* an array: the files written since it was made ready that are not work */
	json_t *generated; /* an array: what setup and the gate make */
};

/* Has git ignore what setup made, and what the gate made in the base's proof. */
bool snapshot_prepare(const struct job *, const struct workspace *, struct status *);
/* Leaves our index describing exactly the tree.  Nested repositories are never entered. */
bool snapshot_take(
    struct snapshot *, const struct job *, const struct workspace *, struct status *);
/* Gives the last snapshot again, if it was of that tree and nothing has been touched since. */
bool snapshot_recall(struct snapshot *, const char *tree, const struct workspace *);
/*
 * As snapshot_take(), with the files of nested repositories as ordinary ones and their history
 * among the job's logs, and with submodules saved and put back.  A tree that is not the task's is
 * kept under a ref, whose name `saved_ref` gets and the caller frees.
 */
bool snapshot_save(struct snapshot *, const struct job *, const struct workspace *,
    char **saved_ref, struct status *);
/* Keeps a tree that is about to be undone under a ref, whose name the caller frees. */
char *snapshot_hold(const struct job *, const char *tree, struct status *);
void snapshot_release(struct snapshot *);

#endif
