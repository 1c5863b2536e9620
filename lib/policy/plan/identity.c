#include "policy/plan/identity.h"

#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "base/pattern.h"
#include "base/secret.h"

json_t *
identity_of(const json_t *entry, const json_t *plan)
{
	static struct pattern ticked = { "(?m)^( *+- )\\[x\\]" };
	const char *prompt = get_string(entry, "prompt");
	json_t *identity = json_copy((json_t *)entry);
	auto_buf struct buf unticked = { 0 };

	json_object_del(identity, "after");
	json_object_del(identity, "context");
	if (get(plan, "format") && prompt) {
		json_object_del(identity, "blockedBy");
		pattern_replace(&ticked, prompt, strlen(prompt), "$1[ ]", &unticked);
		put_new(identity, "prompt", string_from_buf(&unticked));
	}
	return identity;
}

struct digest
identity_masked_hash(const json_t *identity)
{
	json_auto_t *masked = json_masked(identity);

	return digest_json(masked);
}

struct digest
identity_hash(const json_t *identity, const json_t *request)
{
	const char *whole = get_string(get(request, "wholeHashes"), get_string(identity, "id"));
	struct digest hash;

	if (!whole)
		return identity_masked_hash(identity);
	snprintf(hash.hex, sizeof(hash.hex), "%s", whole);
	return hash;
}

json_t *
identities_whole_hashes(const json_t *plan)
{
	json_t *hashes = json_object();

	each_item (entry, get(plan, "tasks")) {
		json_auto_t *identity = identity_of(entry, plan), *masked = json_masked(identity);

		if (get_string(entry, "id") && !json_equal(masked, identity))
			put_string(hashes, get_string(entry, "id"), digest_json(identity).hex);
	}
	return hashes;
}
