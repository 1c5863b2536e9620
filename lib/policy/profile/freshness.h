/*
 * Whether the facts record still describes the repository, and the prompt text made from it.
 *
 * A request holds `env`, `now`, `contentHash` and `profile`: the stored record, false if
 * there is a file that cannot be read, and absent if there is none.
 */
#ifndef TC_FRESHNESS_H
#define TC_FRESHNESS_H

#include "base/json.h"

/* One of fresh, absent, unreadable, stale_hash and stale_ttl. */
const char *profile_freshness(const json_t *request, struct status *);

json_t *profile_status(const json_t *request, struct status *);
/* A string, which is empty unless the record is fresh. */
json_t *profile_fragment(const json_t *request, struct status *);

#endif
