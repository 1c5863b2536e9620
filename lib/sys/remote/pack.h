/* Moving git's objects between repositories, as packs in files. */
#ifndef TC_PACK_H
#define TC_PACK_H

#include "sys/git.h"

/* Those of an array of object names that the repository has as commits; or NULL. */
json_t *commits_known(const struct git *, const json_t *names, struct status *);
/* Writes what the commits `wanted` hold and those of `had` do not, as changes to those. */
bool pack_make(
    const struct git *, const json_t *wanted, const json_t *had, int file, struct status *);
/* With `checks`, every object has to be well formed, and all that it names has to be there. */
bool pack_take(const struct git *, int file, bool checks, struct status *);

#endif
