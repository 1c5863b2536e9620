/*
 * The submodules of a workspace.  Each is a nested workspace, whose home is under `modules` in the
 * outer workspace's home.  Objects come from the user's checkout, and nothing is fetched.  A change
 * inside a submodule cannot land, so edits there are only listed, saved and undone.  A visitor
 * borrows the struct submodule for the length of its call.
 */
#ifndef TC_SUBMODULES_H
#define TC_SUBMODULES_H

#include "sys/workspace/workspace.h"

struct submodule {
	struct workspace workspace;
	const char *path; /* from the top of the outermost workspace */
	const char *commit;
	bool is_empty; /* the user's checkout does not have it */
};

typedef bool submodule_visitor(void *context, const struct submodule *, struct status *);

/*
 * Checks out the tree's submodules that `checkout` has.  The others stay empty, as in `checkout`.
 */
bool submodules_add(
    const struct workspace *, const char *tree, const char *checkout, struct status *);
/*
 * Visits outer submodules first.  A submodule that lies behind a symbolic link is skipped, and the
 * workspace is then marked as not ready.
 */
bool submodules_visit(
    const struct workspace *, submodule_visitor *, void *context, struct status *);

/* Returns the files that were created, changed or removed, or ["."] if the submodule is gone. */
json_t *submodule_edits(const struct submodule *, struct status *);
/* Checks the submodule out afresh, which discards any edits. */
bool submodule_build(const struct submodule *, struct status *);

#endif
