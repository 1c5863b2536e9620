/* What a setup command leaves behind is no part of a diff, but an agent's file beside it is. */
#ifndef TC_LEFTOVERS_H
#define TC_LEFTOVERS_H

#include "base/json.h"

/* From the new `files`, and the new `folders`, each ending in a slash, that hold some of them. */
json_t *leftovers_decide(const json_t *request, struct status *);

#endif
