/* Trees in a repository's store: how two differ, making one from others, and holding one by a ref.
 */
#ifndef TC_GIT_TREE_H
#define TC_GIT_TREE_H

#include "sys/git.h"

/*
 * An array with an object for each path that differs, folders included: `path`, `status` (A, D,
 * M or T), `isFolder`, `isSubmodule`, `oldMode`, `oldBlob` and `newBlob`.  A rename is both paths.
 */
json_t *git_changes(const struct git *, const char *from, const char *to, struct status *);
/* The paths of those that are no folders; with a `status`, only of those that have it. */
json_t *paths_of_changes(const json_t *changes, const char *status);
/* The tree with some of the changes that made it undone.  `scratch` is a file to use as an index.
 */
char *git_tree_without(const struct git *, const char *tree, const json_t *changes,
    const char *scratch, struct status *);
/* The files to which the change adds both an opening and a closing conflict marker. */
json_t *git_marked_paths(const struct git *, const char *from, const char *to, struct status *);

/* Sets each ref of an array to the commit.  Only we write these, so a lock on one is stale. */
bool git_set_refs(const struct git *, const json_t *refs, const char *commit, struct status *);

#endif
