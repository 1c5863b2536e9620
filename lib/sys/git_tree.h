/*
 * Compares and builds git trees in a repository's object store, and sets refs.  Nothing here
 * touches a work tree or the user's index.  The caller owns each result, and NULL is a failure.
 */
#ifndef TC_GIT_TREE_H
#define TC_GIT_TREE_H

#include "sys/git.h"

/*
 * Returns an array with an object for each path that differs, folders included.  Its members are
 * `path`, `status` (A, D, M or T), `isFolder`, `isSubmodule`, `oldMode`, `oldBlob` and `newBlob`.
 * A rename appears as a deletion and an addition.
 */
json_t *git_changes(const struct git *, const char *from, const char *to, struct status *);
/*
 * Returns the paths of the changes that are not folders.  If `status` is not NULL, returns only the
 * paths with that status.
 */
json_t *paths_of_changes(const json_t *changes, const char *status);
/*
 * Reverts the given changes in `tree`, and returns the new tree's id.  `scratch` is the path for a
 * temporary index.
 */
char *git_tree_without(const struct git *, const char *tree, const json_t *changes,
    const char *scratch, struct status *);
/* Returns the files to which the change adds both an opening and a closing conflict marker. */
json_t *git_marked_paths(const struct git *, const char *from, const char *to, struct status *);

/*
 * Points each ref of an array at the commit.  No other program writes these refs, so a lock file on
 * one of them is stale and is removed.
 */
bool git_set_refs(const struct git *, const json_t *refs, const char *commit, struct status *);

#endif
