/*
 * Enforces a boundary with bwrap(1).  The whole file system is mounted read-only, and each rule is
 * a mount on top of that.  Only boundary.c calls these functions.
 */
#ifndef TC_BUBBLEWRAP_H
#define TC_BUBBLEWRAP_H

#include "sys/sandbox/boundary.h"

/* Runs bwrap once, since it can be installed on a system that forbids user namespaces. */
bool bubblewrap_works(void);
/* Returns a new array: the bwrap command line that runs `argv` inside the boundary. */
json_t *bubblewrap_command(const struct boundary *, const char *cwd, const json_t *argv);

#endif
