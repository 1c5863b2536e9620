/*
 * Operations on folders and whole trees.  Agents and checks may have written in these trees, so
 * symbolic links inside a tree are never followed, and permissions may have been removed.
 */
#ifndef TC_FOLDER_H
#define TC_FOLDER_H

#include "base/json.h"

/* Returns an array of the names in a folder, without . and .., or NULL if it cannot be read. */
json_t *folder_names(const char *path);
/* Returns the folder's real path, which the caller frees.  Anything but a folder is bad input. */
char *real_folder(const char *path, struct status *);
/* Works like rm -rf, and also removes the contents of read-only folders. */
bool remove_tree(const char *path);
/* Works like cp -RHp: only a link at `from` itself is followed.  Parent folders are created. */
bool copy_tree(const char *from, const char *to, struct status *);
/* Works like mv, also across file systems.  `to` must not exist, and its parents are created. */
bool move_tree(const char *from, const char *to, struct status *);
/* Works like chmod -R u+rwX, and ignores errors. */
void make_tree_readable(const char *path);
/* Creates a private folder under TMPDIR, and returns its real path, which the caller frees. */
char *make_scratch(struct status *);

#endif
