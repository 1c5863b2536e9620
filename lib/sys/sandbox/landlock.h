/* The boundary as a landlock(7) domain, for where user namespaces are refused. */
#ifndef TC_LANDLOCK_H
#define TC_LANDLOCK_H

#include "sys/sandbox/boundary.h"

bool landlock_works(void);
/* Confines this process, which has set no_new_privs. */
bool landlock_enter(const struct boundary *);

#endif
