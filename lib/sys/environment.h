/*
 * Builds the environment for a child.  Each function returns a new object of strings, which the
 * caller releases.  The environment of this process is never changed.
 */
#ifndef TC_ENVIRONMENT_H
#define TC_ENVIRONMENT_H

#include "sys/sandbox/boundary.h"

json_t *environment_ours(void);
/*
 * Returns our environment without git's variables, and without the entries of search paths that
 * point into the user's checkout or another protected path.
 */
json_t *environment_for_agent(const struct boundary *, const char *cwd);
/*
 * Like environment_for_agent(), but also removes every secret, sets CI=1 so that test runners are
 * not interactive, and puts the .venv of `cwd` first on PATH.
 */
json_t *environment_for_check(const struct boundary *, const char *cwd);

#endif
