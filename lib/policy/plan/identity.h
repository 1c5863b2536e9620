/*
 * What makes a task the same task: the hash of what its entry asks for, secrets and all.
 *
 * A journal keeps a request masked, so replay could not make that hash again.  Where masking
 * changes an identity, its hash is therefore gathered into the request's `wholeHashes`.
 */
#ifndef TC_IDENTITY_H
#define TC_IDENTITY_H

#include "base/digest.h"

/*
 * The entry without `after` and `context`.  In an imported plan, one with a `format`, it is
 * also without what ticking changes: `blockedBy`, and the marks of the boxes in its prompt.
 */
json_t *identity_of(const json_t *entry, const json_t *plan);
/* The hash of what a journal would keep, by which the first release knew a task. */
struct digest identity_masked_hash(const json_t *identity);
/* The one in the request's `wholeHashes`, else the masked one, which is then the same. */
struct digest identity_hash(const json_t *identity, const json_t *request);
/* By id, the hashes of those of the plan's tasks that masking changes. */
json_t *identities_whole_hashes(const json_t *plan);

#endif
