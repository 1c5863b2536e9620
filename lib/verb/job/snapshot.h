/*
 * A snapshot separates a task's work, which becomes a git tree, from everything else in its
 * workspace.  The functions here also save both under refs before anything is undone.
 */
#ifndef TC_SNAPSHOT_H
#define TC_SNAPSHOT_H

#include "verb/job/job.h"

#define auto_snapshot __attribute__((cleanup(snapshot_release)))

/* Initialise it to { 0 }. It owns its members, of which the last three are arrays of paths. */
struct snapshot {
	char *tree;        /* the task's work, whether or not the agent committed it */
	json_t *foreign;   /* changes inside submodules, and nested repositories */
	json_t *ignored;   /* newly written files that do not count as work */
	json_t *generated; /* what setup and the gate create */
};

/* Makes git ignore what setup created, and what the gate created in the proof of the base. */
bool snapshot_prepare(const struct job *, const struct workspace *, struct status *);
/* Afterwards our index matches the snapshot's tree.  Nested repositories are never entered. */
bool snapshot_take(
    struct snapshot *, const struct job *, const struct workspace *, struct status *);
/* Restores the last snapshot, if it was of `tree` and the workspace has not changed since. */
bool snapshot_recall(struct snapshot *, const char *tree, const struct workspace *);
/*
 * Works like snapshot_take(), but leaves nothing `foreign`.  The files of a nested repository
 * become ordinary files, and its .git moves to the job's folder.  An edited submodule is saved and
 * then reset.  If the resulting tree differs from the task's, it is kept under a ref, and
 * `saved_ref` is set to that ref's name, which the caller frees.
 */
bool snapshot_save(struct snapshot *, const struct job *, const struct workspace *,
    char **saved_ref, struct status *);
/* Keeps a tree under a ref before it is undone.  Returns the ref's name, which the caller frees. */
char *snapshot_hold(const struct job *, const char *tree, struct status *);
void snapshot_release(struct snapshot *);

#endif
