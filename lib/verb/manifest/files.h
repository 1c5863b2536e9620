/*
 * Reading and writing manifest/exec-manifest.json under LOKI_DIR.  The file is a cache, so a
 * damaged one counts as absent.  The gather functions only add fields that the request lacks.
 */
#ifndef TC_MANIFEST_FILES_H
#define TC_MANIFEST_FILES_H

#include "filter/filter.h"

/* Adds `profileSnapshot`, if the repository's profile is turned on and is up to date. */
bool manifest_gather_snapshot(const struct call *, json_t *request, struct status *);
bool manifest_store(
    const struct call *, const json_t *request, const json_t *manifest, struct status *);
/* Sets `literalPaths` if `changedPaths` was read from a NUL-separated list. */
bool manifest_gather_paths(const struct call *, json_t *request, struct status *);
/* Does the same, and adds the stored `manifest` if the request has no `manifest` or `paths`. */
bool manifest_gather_stored(const struct call *, json_t *request, struct status *);

#endif
