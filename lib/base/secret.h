/*
 * Recognises secrets by their names and by their formats, so that they are neither passed to a
 * check nor recorded.  This is a heuristic: a key in an unknown format is missed.  Arguments are
 * borrowed and never changed.
 */
#ifndef TC_SECRET_H
#define TC_SECRET_H

#include <jansson.h>

#include "base/memory.h"

/* Whether the name of an environment variable suggests a secret, as GITHUB_TOKEN does. */
bool is_secret_name(const char *name);
/* Whether the text holds something shaped like a key, or a password inside a URL. */
bool holds_secret(const char *text);
/* Adds the bytes with each key and password masked.  Masking the result again changes nothing. */
void add_masked(struct buf *, const char *bytes, size_t length);
/* Returns a copy with every string masked, and with every value in a binding's `env` hidden. */
json_t *json_masked(const json_t *);

#endif
