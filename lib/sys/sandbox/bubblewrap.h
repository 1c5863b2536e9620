/* The boundary as mounts, made by bwrap(1). */
#ifndef TC_BUBBLEWRAP_H
#define TC_BUBBLEWRAP_H

#include "sys/sandbox/boundary.h"

/* Tries it: being installed is not enough where user namespaces are refused. */
bool bubblewrap_works(void);
json_t *bubblewrap_command(const struct boundary *, const char *cwd, const json_t *argv);

#endif
