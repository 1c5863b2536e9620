/* What a baseline asks of git: a commit with nothing on top of it, which it keeps that way. */
#ifndef TC_CLEAN_TREE_H
#define TC_CLEAN_TREE_H

#include "base/status.h"

/*
 * HEAD, which the caller frees; or NULL if there is none, or the tree differs from it.
 * Untracked files in a .loki folder or in `own_folder` make no difference.
 */
char *clean_tree_head(const char *repo, const char *own_folder, struct status *);
/* Keeps .loki/ in the repository's info/exclude. */
bool clean_tree_exclude_loki(const char *repo, struct status *);

#endif
