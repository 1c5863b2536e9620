/* Decodes paths as git prints them: with C-style quoting, and as "old -> new" for a rename. */
#ifndef TC_GIT_PATH_H
#define TC_GIT_PATH_H

#include "base/json.h"

/*
 * Returns the request's `changedPaths`, decoded.  With `literalPaths` they are taken as they
 * are.
 */
json_t *changed_paths(const json_t *request);

#endif
