/*
 * A task's identity is the part of its entry that says what to do.  The hash of the identity,
 * with any secrets in it, tells whether the task has changed.
 *
 * A journal records requests with their secrets masked, so a replay could not compute that
 * hash.  For each task that masking changes, the caller therefore puts the hash in the
 * request's `wholeHashes`.  Arguments are borrowed and results are owned.
 */
#ifndef TC_IDENTITY_H
#define TC_IDENTITY_H

#include "base/digest.h"

/*
 * Returns the entry without `after` and `context`.  For an imported plan, which has a
 * `format`, it also drops what changes when a box is ticked: `blockedBy`, and the ticks in
 * the prompt.
 */
json_t *identity_of(const json_t *entry, const json_t *plan);
/* Returns the hash of the masked identity.  Journals of the first release use this hash. */
struct digest identity_masked_hash(const json_t *identity);
/*
 * Returns the task's hash from `wholeHashes`.  A task that is not there has no secrets, so
 * its masked hash is returned.
 */
struct digest identity_hash(const json_t *identity, const json_t *request);
/* Returns an object that maps the id of each task that masking changes to its unmasked hash. */
json_t *identities_whole_hashes(const json_t *plan);

#endif
