/*
 * Waves: which streams may work at once.  A stream follows all that block it, and every
 * earlier one whose scope it overlaps; where those two disagree, being blocked decides.
 * The cost grows with the length of the paths, never with the number of pairs.
 */
#ifndef TC_WAVES_H
#define TC_WAVES_H

#include "base/json.h"

#define STREAM_LIMIT 10000

/*
 * Gives a `wave` to each object of the array.  Each has its name under `name_key`, normal
 * `paths`, and perhaps `blockedBy` and `after`, which order alike, and what scopes_that_order()
 * reads.  `noun` is what a refusal calls one.
 */
bool waves_assign(json_t *streams, const char *name_key, const char *noun, struct status *);

#endif
