/*
 * Normalises bindings.  A normalised binding always has `model` and `provider`, and never has
 * `fallback`.  Its `path` is the file that `wrapper` names.  It has `probe` only if the
 * binding, or failing that its preset, turns probes on.
 *
 * Two bindings are the same if their wrapper, model and provider are equal.  Arguments are
 * borrowed, and results are owned unless a comment says otherwise.
 */
#ifndef TC_SEAT_BINDING_H
#define TC_SEAT_BINDING_H

#include "base/json.h"

/* A binding with this model uses whichever model tc-route chose. */
#define ROUTED_MODEL "@route"

/* The request gives the routed `model`, and `wrapperPaths`, which maps wrappers to files. */
json_t *binding_normalise(const json_t *binding, const json_t *request);
/* Returns only the wrapper, the model, the provider and `probe` of a normalised binding. */
json_t *binding_identity(const json_t *binding);
/* Returns the first binding in the array with the same identity, borrowed, or NULL. */
json_t *binding_find(const json_t *bindings, const json_t *binding);

json_t *identity_decide(const json_t *request, struct status *);

#endif
