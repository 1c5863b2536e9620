/*
 * Detects what a command did to a work tree, and undoes it.  Changes are found by comparing stamps
 * (see stamps.h).  The guard never looks inside a .git and never writes the index.
 *
 * A tracked file is restored from the index, and a file with uncommitted content from a copy that
 * the guard owns.  An ignored file that existed before is left as the command left it.
 */
#ifndef TC_TREE_GUARD_H
#define TC_TREE_GUARD_H

#include "sys/git.h"

struct tree_guard {
	const char *root; /* a real path, borrowed */
	struct git git;
	const char *spared; /* a borrowed real path that is not guarded, or NULL */
	json_t *before;     /* the stamps from before the command */
	char *store;        /* the folder of the copies */
	json_t *copies;     /* maps the path of each uncommitted file to that of its copy */
};

/*
 * Stamps everything in the folder of `git`, which is enough to detect changes.  Release it later.
 */
void tree_guard_init(struct tree_guard *, struct git, const char *spared);
/* Copies the files that have uncommitted content, so that changes can also be undone. */
bool tree_guard_keep_copies(struct tree_guard *, struct status *);
void tree_guard_release(struct tree_guard *);

/* Accepts the current state of a file that we wrote.  `path` may be NULL or outside the tree. */
void tree_guard_forget(struct tree_guard *, const char *path);
/* Returns the set of paths that were created, changed or removed, except those that git ignores. */
json_t *tree_guard_changes(const struct tree_guard *);
/* Restores the paths that were changed or removed. */
bool tree_guard_restore(struct tree_guard *, struct status *);
/* Removes the paths that the command created. */
bool tree_guard_sweep(const struct tree_guard *, bool keep_ignored, struct status *);

#endif
