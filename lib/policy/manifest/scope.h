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
/* Those of the request's `changedPaths` that no normal scope holds, and all `foreignPaths`. */
json_t *paths_out_of_scope(const json_t *scopes, const json_t *request);

json_t *scope_decide(const json_t *request, struct status *);
json_t *kinds_decide(const json_t *request, struct status *);

#endif
