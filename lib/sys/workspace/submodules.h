/*
 * Submodules.  Each is a workspace within the workspace, with a home of its own under `modules`
 * in the outer one's.  Nothing in one can land, so its edits are only listed, saved and undone.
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

/* Checks out those of the tree that `checkout` has; the others stay empty, as they are there. */
bool submodules_add(
    const struct workspace *, const char *tree, const char *checkout, struct status *);
/* Outer ones first.  One that a link has taken the place of is passed over. */
bool submodules_visit(
    const struct workspace *, submodule_visitor *, void *context, struct status *);

/* An array of its files that were made, changed or removed; "." if it is gone. */
json_t *submodule_edits(const struct submodule *, struct status *);
bool submodule_build(const struct submodule *, struct status *);

#endif
