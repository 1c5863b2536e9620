#include "base/digest.h"

#include "base/json.h"

struct digest
digest_finish(struct sha256_ctx *hash)
{
	uint8_t raw[SHA256_DIGEST_SIZE];
	struct digest digest = { "" };

	sha256_digest(hash, sizeof(raw), raw);
	/* base16_encode_update() takes three times as long, and this runs for each journal line. */
	for (size_t i = 0; i < sizeof(raw); i++) {
		digest.hex[2 * i] = "0123456789abcdef"[raw[i] >> 4];
		digest.hex[2 * i + 1] = "0123456789abcdef"[raw[i] & 15];
	}
	return digest;
}

struct digest
digest_bytes(const void *bytes, size_t length)
{
	struct sha256_ctx hash;

	sha256_init(&hash);
	sha256_update(&hash, length, bytes);
	return digest_finish(&hash);
}

static int
feed(const char *bytes, size_t length, void *hash)
{
	sha256_update(hash, length, (const uint8_t *)bytes);
	return 0;
}

struct digest
digest_json(const json_t *value)
{
	json_auto_t *text = json_as_utf8(value);
	struct sha256_ctx hash;

	sha256_init(&hash);
	json_dump_callback(text, feed, &hash, JSON_COMPACT | JSON_ENCODE_ANY | JSON_SORT_KEYS);
	return digest_finish(&hash);
}
