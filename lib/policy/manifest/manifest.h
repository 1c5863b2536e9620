/* The manifest: who may touch what, in which wave; and whether a result keeps to it. */
#ifndef TC_MANIFEST_H
#define TC_MANIFEST_H

#include "base/field.h"

extern const struct field stream_fields[];

/* The manifest of a request that was checked, its streams by `stream_fields`. */
json_t *manifest_plan(const json_t *request, struct status *);
/* {verdict, detail, outOfScope?}, by the request's `manifest`, or else by its own `paths`. */
json_t *manifest_validate(const json_t *request, struct status *);

#endif
