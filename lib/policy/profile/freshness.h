/*
 * Decides whether the facts record still describes the repository, and makes prompt text of it.
 *
 * A request holds `env`, `now`, `contentHash` and `profile`.  `profile` is the stored record, or
 * false if its file cannot be read.  It is absent if there is no file.
 */
#ifndef TC_FRESHNESS_H
#define TC_FRESHNESS_H

#include "base/json.h"

/* Returns fresh, absent, unreadable, stale_hash or stale_ttl. */
const char *profile_freshness(const json_t *request, struct status *);

json_t *profile_status(const json_t *request, struct status *);
/* Returns the prompt text as a string, which is empty unless the record is fresh. */
json_t *profile_fragment(const json_t *request, struct status *);

#endif
