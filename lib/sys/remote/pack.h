/*
 * Moves git objects between repositories, as packs in open files.  The descriptors remain the
 * caller's.  Object names may come from another machine, so any that is not hexadecimal is ignored.
 * No ref is changed.
 */
#ifndef TC_PACK_H
#define TC_PACK_H

#include "sys/git.h"

/* Returns the object names of the array that are commits in the repository, or NULL. */
json_t *commits_known(const struct git *, const json_t *names, struct status *);
/* Writes a thin pack of the objects reachable from `wanted` and not from `had`, and rewinds it. */
bool pack_make(
    const struct git *, const json_t *wanted, const json_t *had, int file, struct status *);
/*
 * Imports a pack.  With `checks`, each object must be well formed and refer to no missing object.
 */
bool pack_take(const struct git *, int file, bool checks, struct status *);

#endif
