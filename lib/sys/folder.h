/* Folders that others have written in. */
#ifndef TC_FOLDER_H
#define TC_FOLDER_H

#include "base/json.h"

/* The names in a folder, or NULL. */
json_t *folder_names(const char *path);
/* Its path with every link followed, which the caller frees; bad input if it is no folder. */
char *real_folder(const char *path, struct status *);
/* Like rm -rf, even of what was made read-only.  It follows no link. */
bool remove_tree(const char *path);
/* Like cp -RHp: a link at `from` is followed, and those below it stay links.  It makes parents. */
bool copy_tree(const char *from, const char *to, struct status *);
/* Like mv, to a path where nothing is.  It makes parents. */
bool move_tree(const char *from, const char *to, struct status *);
/* Like chmod -R u+rwX, as far as it can. */
void make_tree_readable(const char *path);
/* A new folder under TMPDIR for this user alone, by its real path, which the caller frees. */
char *make_scratch(struct status *);

#endif
