/*
 * Noticing what a command did to a work tree, and undoing it.  Changes are told by inode times,
 * which a command cannot set back.  No .git is looked into, and the index is never written.
 * A tracked file comes back from the index and an uncommitted one from a copy; an ignored
 * file that was there before is left as the command left it.
 */
#ifndef TC_TREE_GUARD_H
#define TC_TREE_GUARD_H

#include "sys/git.h"

struct tree_guard {
	const char *root; /* a real path, lent */
	struct git git;
	const char *spared; /* a real path that is not guarded, lent; or NULL */
	json_t *before;     /* path: stamp */
	char *store;        /* the folder of the copies */
	json_t *copies;     /* path: the copy's */
};

/* Enough to notice changes in git's folder.  Release the guard afterwards. */
void tree_guard_init(struct tree_guard *, struct git, const char *spared);
/* And enough to undo them. */
bool tree_guard_keep_copies(struct tree_guard *, struct status *);
void tree_guard_release(struct tree_guard *);

/* Takes a file that we wrote ourselves as it now is.  It may be NULL, or lie elsewhere. */
void tree_guard_forget(struct tree_guard *, const char *path);
/* The set of paths that were made, changed or removed, less those that git ignores. */
json_t *tree_guard_changes(const struct tree_guard *);
/* Puts back what was changed or removed. */
bool tree_guard_restore(struct tree_guard *, struct status *);
/* Removes what was made. */
bool tree_guard_sweep(const struct tree_guard *, bool keep_ignored, struct status *);

#endif
