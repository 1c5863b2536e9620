/*
 * Resolves a seat's chain, which is its binding followed by its fallbacks, depth first and in
 * written order.  A chain has one to four bindings, and none twice.  The caller owns the
 * results.
 */
#ifndef TC_SEAT_FALLBACK_H
#define TC_SEAT_FALLBACK_H

#include "base/json.h"

/* Returns the chain as normalised bindings, for the request's `preset`, `tier` and `model`. */
json_t *seat_chain(const json_t *request, const char *seat_name, struct status *);
/* Checks that the preset has all of USUAL_SEATS, and that every chain is valid at every tier. */
bool preset_check_chains(const json_t *preset, struct status *);

json_t *chain_decide(const json_t *request, struct status *);
/* Finds the full binding for an identity, first in the seat's chain and then in the preset. */
json_t *binding_decide(const json_t *request, struct status *);

#endif
