/*
 * Enforces a boundary with landlock(7), for systems that forbid user namespaces.  Landlock does not
 * restrict changes to a file's mode or times.  Only boundary.c calls these functions.
 */
#ifndef TC_LANDLOCK_H
#define TC_LANDLOCK_H

#include "sys/sandbox/boundary.h"

bool landlock_works(void);
/* Confines this process for good.  The caller must have set no_new_privs. */
bool landlock_enter(const struct boundary *);

#endif
