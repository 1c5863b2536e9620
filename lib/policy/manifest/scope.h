/*
 * Scopes, and the changed paths that lie outside them.  A scope is a path prefix that ends on
 * a segment boundary.  A normalised scope has no empty or "." segment, except that "." alone
 * means the whole repository.  Arguments are borrowed and results are owned.
 */
#ifndef TC_SCOPE_H
#define TC_SCOPE_H

#include "base/json.h"

/* Normalises an array of scopes and removes duplicates.  An empty array is an error. */
json_t *scopes_normalised(const json_t *paths, struct status *);
/* Returns a copy without empty and "." segments, or NULL if the path is absolute or has "..". */
char *path_normalised(const char *path);
/* Returns the object's `sharedPaths`, normalised.  The array may be empty. */
json_t *shared_paths(const json_t *object, struct status *);
/* Returns all that a task may change: `paths` and the request's `sharedPaths`, normalised. */
json_t *scopes_allowed(const json_t *paths, const json_t *request, struct status *);
/*
 * Returns the scopes that make overlapping tasks wait for each other.  They are the task's
 * `paths` that are not within its `sharedPaths`, or none if its `overlap` is "merge".  The
 * task's paths have to be normalised already.
 */
json_t *scopes_that_order(const json_t *task);
/* Whether the path is the scope or lies below it.  Both have to be normalised. */
bool scope_holds(const char *scope, const char *path);
/*
 * Returns the request's `changedPaths` that are outside the normalised scopes, and all of its
 * `foreignPaths`.  A lockfile is in scope if its manifest is.
 */
json_t *paths_out_of_scope(const json_t *scopes, const json_t *request);

json_t *scope_decide(const json_t *request, struct status *);
json_t *kinds_decide(const json_t *request, struct status *);

#endif
