#include "policy/plan/identity.h"

#include <stdio.h>

#include "base/json.h"
#include "base/secret.h"

struct digest
entry_masked_hash(const json_t *entry)
{
	json_auto_t *masked = json_masked(entry);

	return digest_json(masked);
}

struct digest
entry_hash(const json_t *entry, const json_t *request)
{
	const char *whole = get_string(get(request, "wholeHashes"), get_string(entry, "id"));
	struct digest hash;

	if (!whole)
		return entry_masked_hash(entry);
	snprintf(hash.hex, sizeof(hash.hex), "%s", whole);
	return hash;
}

json_t *
entries_whole_hashes(const json_t *entries)
{
	json_t *hashes = json_object();

	each_item (entry, entries) {
		json_auto_t *masked = json_masked(entry);

		if (get_string(entry, "id") && !json_equal(masked, entry))
			put_string(hashes, get_string(entry, "id"), digest_json(entry).hex);
	}
	return hashes;
}
