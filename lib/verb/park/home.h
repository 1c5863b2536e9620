/*
 * The folders in which a shipped wrapper's CLI keeps its own files, allowing for the environment
 * variables that move them.  They have to be writable, or the CLI cannot save a refreshed login.
 * The settings files in them have to be read-only, because a change would outlast the call, and
 * could run a command outside the sandbox or influence a reviewer.  Both functions return a new
 * array.
 */
#ifndef TC_PARK_HOME_H
#define TC_PARK_HOME_H

#include "base/json.h"

/*
 * Returns the binding's `writable` paths, or all the CLI's folders if the binding gives none.  A
 * folder that a variable has moved is listed at its actual place.
 */
json_t *home_writable(const char *wrapper, const json_t *binding);
/*
 * Returns the paths of the CLI's settings.  The sandbox can protect only a path that exists, so
 * each missing one is first created empty.
 */
json_t *home_settings(const char *wrapper, const json_t *binding, struct status *);

#endif
