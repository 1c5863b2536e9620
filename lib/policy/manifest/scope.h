/*
 * Scopes, and the changed paths that lie outside them.  A scope is a path prefix on
 * segment boundaries.  Its normal form has no empty or "." segment; everything is ".".
 */
#ifndef TC_SCOPE_H
#define TC_SCOPE_H

#include "base/json.h"

/* The normal forms of an array of scopes, each once.  No scope at all is refused. */
json_t *scopes_normalised(const json_t *paths, struct status *);
/* Segments that are empty or "." dropped; NULL if absolute or with "..".  The caller frees it. */
char *path_normalised(const char *path);
/* The normal forms of the object's `sharedPaths`, which may be none. */
json_t *shared_paths(const json_t *object, struct status *);
/* The normal forms of `paths`, and of the request's `sharedPaths`: all that may change. */
json_t *scopes_allowed(const json_t *paths, const json_t *request, struct status *);
/*
 * The scopes for which a task waits and is waited for: its `paths`, less those that its
 * `sharedPaths` hold, and none if its `overlap` is "merge".  All are in normal form.
 */
json_t *scopes_that_order(const json_t *task);
/* Of a normal scope and a normal path. */
bool scope_holds(const char *scope, const char *path);
/* Those of the request's `changedPaths` that no normal scope holds, and all `foreignPaths`. */
json_t *paths_out_of_scope(const json_t *scopes, const json_t *request);

json_t *scope_decide(const json_t *request, struct status *);
json_t *kinds_decide(const json_t *request, struct status *);

#endif
