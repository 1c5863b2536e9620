/* The manifest on disk, which is a cache. */
#ifndef TC_MANIFEST_FILES_H
#define TC_MANIFEST_FILES_H

#include "filter/filter.h"

/* Folds in `profileSnapshot`, where the profile is on and fresh. */
bool manifest_gather_snapshot(const struct call *, json_t *request, struct status *);
bool manifest_store(
    const struct call *, const json_t *request, const json_t *manifest, struct status *);
/* Folds in `literalPaths` when the paths came NUL-separated. */
bool manifest_gather_paths(const struct call *, json_t *request, struct status *);
/* The same, and the stored `manifest` unless the request has one, or `paths`. */
bool manifest_gather_stored(const struct call *, json_t *request, struct status *);

#endif
