/* Telling secrets by their name or their shape, so that they are not passed on or recorded. */
#ifndef TC_SECRET_H
#define TC_SECRET_H

#include <jansson.h>

#include "base/memory.h"

/* Whether an environment variable's name says that it is one, as GITHUB_TOKEN does. */
bool is_secret_name(const char *name);
/* Whether the text holds something shaped like a key, or a password inside a URL. */
bool holds_secret(const char *text);
/* Adds the bytes with each such thing masked.  Masking twice changes nothing more. */
void add_masked(struct buf *, const char *bytes, size_t length);
/* A copy with every string masked, and every value in a binding's `env` hidden. */
json_t *json_masked(const json_t *);

#endif
