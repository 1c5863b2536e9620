/* The boundary as a landlock(7) domain, for where user namespaces are refused. */
#ifndef TC_LANDLOCK_H
#define TC_LANDLOCK_H

#include "base/json.h"

bool landlock_works(void);
/* Confines this process, which has set no_new_privs, by the rules of a struct boundary. */
bool landlock_enter(const json_t *rules);

#endif
