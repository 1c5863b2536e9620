/*
 * Groups streams of work, such as tasks, into waves that may run concurrently.  A stream
 * comes after every stream that blocks it, and after every earlier stream whose scope
 * overlaps its own.  Where those two rules conflict, blocking wins.  The running time grows
 * with the total length of the paths, and not with the number of pairs of streams.
 */
#ifndef TC_WAVES_H
#define TC_WAVES_H

#include "base/json.h"

#define STREAM_LIMIT 10000

/*
 * Sets `wave` in each object of the array.  Each object has its name under `name_key`, and
 * normalised `paths`.  It may have `blockedBy` and `after`, which are treated alike here, and
 * the members that scopes_that_order() reads.  Error messages call a stream a `noun`.
 */
bool waves_assign(json_t *streams, const char *name_key, const char *noun, struct status *);

#endif
