/*
 * What makes a task the same task: the hash of its whole entry, secrets and all.
 *
 * A journal keeps a request masked, so replay could not make that hash again.  Where masking
 * changes an entry, its hash is therefore gathered into the request's `wholeHashes`.
 */
#ifndef TC_IDENTITY_H
#define TC_IDENTITY_H

#include "base/digest.h"

/* The hash of what a journal would keep, by which the first release knew a task. */
struct digest entry_masked_hash(const json_t *entry);
/* The one in the request's `wholeHashes`, else the masked one, which is then the same. */
struct digest entry_hash(const json_t *entry, const json_t *request);
/* By id, the hashes of those entries that masking changes. */
json_t *entries_whole_hashes(const json_t *entries);

#endif
