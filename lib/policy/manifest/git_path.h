/* Changed paths as git prints them: in C quotes, and two to a line for a rename. */
#ifndef TC_GIT_PATH_H
#define TC_GIT_PATH_H

#include "base/json.h"

/* The real names in the request's `changedPaths`, which with `literalPaths` they already are. */
json_t *changed_paths(const json_t *request);

#endif
