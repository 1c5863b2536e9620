/* The environment that a child is given, as an object of strings. */
#ifndef TC_ENVIRONMENT_H
#define TC_ENVIRONMENT_H

#include "sys/sandbox/boundary.h"

json_t *environment_ours(void);
/* Ours, less all that points into the user's checkout or another protected path. */
json_t *environment_for_agent(const struct boundary *, const char *cwd);
/* That, less every secret, with the settings that keep a runner plain, and the folder's .venv. */
json_t *environment_for_check(const struct boundary *, const char *cwd);

#endif
