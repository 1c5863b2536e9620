/* SHA-256 digests, always in lower-case hex.  A digest is passed by value and owns no memory. */
#ifndef TC_DIGEST_H
#define TC_DIGEST_H

#include <jansson.h>
#include <nettle/sha2.h>

#define DIGEST_LENGTH 64

struct digest {
	char hex[DIGEST_LENGTH + 1];
};

struct digest digest_bytes(const void *bytes, size_t length);
/* Hashes the compact form with sorted keys, so that layout and key order make no difference. */
struct digest digest_json(const json_t *);
/* Ends a hash that was fed with Nettle's sha256_init() and sha256_update(). */
struct digest digest_finish(struct sha256_ctx *);

#endif
