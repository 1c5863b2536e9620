/*
 * Where a repository's two profile records are kept, and the hash that they share.
 * Both are caches: nothing here fails because of the state that one is in.
 * This needs neither PCRE2 nor libyaml.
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
/* Of one of the two records.  The caller frees it. */
char *profile_path(const json_t *request, const char *record);
/* The record; false if its file is not a JSON object; NULL if there is no file. */
json_t *profile_read(const json_t *request, const char *record);
bool profile_write(const json_t *request, const char *record, const json_t *, struct status *);

/* Over the manifests and workflows that are present. */
struct digest profile_hash(const char *repo);
/* Folds in the `profile` and `contentHash` that policy/profile/freshness.h needs. */
void profile_gather(json_t *request);

/*
 * The prompt text as a string, or NULL if there is no fresh one.  It writes nothing.
 * `request` lends its `now` and the LOKI_REPO_PROFILE_ settings in its `env`; whether
 * the profile is turned on is for the caller to decide.
 */
json_t *profile_fresh_fragment(const char *repo, const char *loki_dir, const json_t *request);

#endif
