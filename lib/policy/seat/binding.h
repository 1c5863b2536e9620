/*
 * Bindings, normalised: `model` and `provider` are always there, `fallback` never, and
 * `path` is the file that `wrapper` names.  Wrapper, model and provider are the identity.
 * `probe` is there only if it is true, by the binding or else its preset; an identity keeps it.
 */
#ifndef TC_SEAT_BINDING_H
#define TC_SEAT_BINDING_H

#include "base/json.h"

/* The model that stands for the one which tc-route chose. */
#define ROUTED_MODEL "@route"

/* The request gives the routed `model`, and `wrapperPaths`, from each wrapper to its file. */
json_t *binding_normalise(const json_t *binding, const json_t *request);
/* These take normalised bindings. */
json_t *binding_identity(const json_t *binding);
/* Lends the first of the array with the same identity, or returns NULL. */
json_t *binding_find(const json_t *bindings, const json_t *binding);

json_t *identity_decide(const json_t *request, struct status *);

#endif
