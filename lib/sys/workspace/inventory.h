/*
 * What was in a workspace when it was last made ready, so that all that has happened to it since
 * can be told and undone.  Its own .git is left out, as that is made anew for each use.
 */
#ifndef TC_INVENTORY_H
#define TC_INVENTORY_H

#include "base/digest.h"
#include "sys/workspace/workspace.h"

#define auto_inventory __attribute__((cleanup(inventory_release)))

/* Two sets of stamps.  Starts as { 0 }. */
struct inventory {
	json_t *tracked; /* what came from the tree */
	json_t *made;    /* all else: copies, submodules and what setup made */
};

/* Takes and keeps a new one, asking git what is tracked. */
bool inventory_take(struct inventory *, const struct workspace *, struct status *);
/* The same after a checkout that has left all that was `made` alone. */
bool inventory_update(struct inventory *, const struct workspace *, struct status *);
/* Returns false, and leaves it empty, if none was kept. */
bool inventory_read(struct inventory *, const struct workspace *);
void inventory_release(struct inventory *);

/*
 * Removes all that is new, and each tracked file that has changed, for a checkout to put back.
 * Returns false if anything that was `made` has changed or gone, or if something cannot be removed.
 */
bool inventory_restore(const struct inventory *, const struct workspace *);
/* The stamps of all that is new, and of what was `made` and has changed. */
json_t *inventory_additions(const struct inventory *, const struct workspace *);
/* It stays the same for as long as nothing in the workspace is touched. */
struct digest inventory_digest(const struct workspace *);

#endif
