/*
 * An inventory records a workspace's contents at the time that it was last prepared, so that later
 * changes can be detected and undone.  It is saved in the workspace's home, as the files `tracked`
 * and `made`.  The workspace's own .git is left out, since it is recreated for each use.
 */
#ifndef TC_INVENTORY_H
#define TC_INVENTORY_H

#include "base/digest.h"
#include "sys/workspace/workspace.h"

#define auto_inventory __attribute__((cleanup(inventory_release)))

/* It owns two sets of stamps.  Initialise with { 0 }. */
struct inventory {
	json_t *tracked; /* the paths that were checked out from the tree */
	json_t *made;    /* all others: copied files, submodules and what setup created */
};

/* Takes a new inventory and saves it.  Git is asked which files are tracked. */
bool inventory_take(struct inventory *, const struct workspace *, struct status *);
/* Stamps and saves the tracked paths again, after a checkout that changed nothing in `made`. */
bool inventory_update(struct inventory *, const struct workspace *, struct status *);
/* Loads the saved inventory.  If there is none, returns false and leaves the struct empty. */
bool inventory_read(struct inventory *, const struct workspace *);
void inventory_release(struct inventory *);

/*
 * Removes every new path, and every changed tracked file, which a checkout can then restore.
 * Returns false if a path in `made` has changed or is missing, or if a removal fails.
 */
bool inventory_restore(const struct inventory *, const struct workspace *);
/* Returns the stamps of the new paths, and of the paths in `made` that have changed. */
json_t *inventory_additions(const struct inventory *, const struct workspace *);
/* Returns a hash of the current stamps, which changes if anything in the workspace is modified. */
struct digest inventory_digest(const struct workspace *);

#endif
