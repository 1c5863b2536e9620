/*
 * A manifest says which paths each stream of work may change, and in which wave it runs.
 * This module writes a manifest and checks a result against it.  See tc-manifest(1).
 */
#ifndef TC_MANIFEST_H
#define TC_MANIFEST_H

#include "base/field.h"

extern const struct field stream_fields[];

/* Returns the manifest.  The request's `streams` have to be checked against stream_fields first. */
json_t *manifest_plan(const json_t *request, struct status *);
/*
 * Returns {verdict, detail}, and `outOfScope` if that is why the result is rejected.  The
 * scope comes from the request's `manifest`, or from its own `paths` if it has no manifest.
 */
json_t *manifest_validate(const json_t *request, struct status *);

#endif
