/* A seat's chain: its binding and then its fallbacks, in written order, depth first. */
#ifndef TC_SEAT_FALLBACK_H
#define TC_SEAT_FALLBACK_H

#include "base/json.h"

/* One to four normalised bindings, for the request's `preset`, `tier` and `model`. */
json_t *seat_chain(const json_t *request, const char *seat_name, struct status *);
/* That the usual seats are there, and every chain is sound at every tier. */
bool preset_check_chains(const json_t *preset, struct status *);

json_t *chain_decide(const json_t *request, struct status *);
/* The whole binding that an identity names: the seat's own, else any of the preset's. */
json_t *binding_decide(const json_t *request, struct status *);

#endif
