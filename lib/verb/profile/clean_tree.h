/* A baseline needs a work tree that equals a commit, and must not make that tree dirty. */
#ifndef TC_CLEAN_TREE_H
#define TC_CLEAN_TREE_H

#include "base/status.h"

/*
 * Returns the id of HEAD, which the caller frees, or NULL if there is no HEAD or the work tree
 * differs from it.  Untracked files in a .loki folder or in `own_folder` are ignored.
 */
char *clean_tree_head(const char *repo, const char *own_folder, struct status *);
/* Keeps .loki/ in the repository's info/exclude. */
bool clean_tree_exclude_loki(const char *repo, struct status *);

#endif
