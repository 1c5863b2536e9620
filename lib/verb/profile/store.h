/*
 * Stores a repository's two profile records, and computes the hash that they share.  Both records
 * are caches, so a missing or damaged record is never an error here.  This file needs neither PCRE2
 * nor libyaml.
 *
 * A request gives `repo` (default "."), and LOKI_DIR in its `env`.
 */
#ifndef TC_PROFILE_STORE_H
#define TC_PROFILE_STORE_H

#include "base/digest.h"
#include "base/json.h"

#define FACTS_RECORD "profile/repo-profile.json"
#define COMMANDS_RECORD "state/repo-profile.json"

/* The request's `repo`, or NULL if that is not a folder. */
const char *profile_repo(const json_t *request, struct status *);
/* Returns the path of one of the two records.  The caller frees it. */
char *profile_path(const json_t *request, const char *record);
/*
 * Returns the record, or JSON false if its file is not a JSON object, or NULL if there is no file.
 */
json_t *profile_read(const json_t *request, const char *record);
bool profile_write(const json_t *request, const char *record, const json_t *, struct status *);

/* Hashes the manifests and workflows that are present. */
struct digest profile_hash(const char *repo);
/* Adds the `profile` and `contentHash` that policy/profile/freshness.h needs. */
void profile_gather(json_t *request);

/*
 * Returns the prompt text as a string, or NULL if the record is not fresh.  It writes nothing.  It
 * reads `now` and the LOKI_REPO_PROFILE_ settings from `request`.  The caller decides whether the
 * profile is turned on.
 */
json_t *profile_fresh_fragment(const char *repo, const char *loki_dir, const json_t *request);

#endif
