/*
 * Chooses the model for a request.  No other module does.  Both functions return {model,
 * tier, reason}, and route_off() keeps the model that the request gave.
 */
#ifndef TC_ROUTE_H
#define TC_ROUTE_H

#include "base/json.h"

json_t *route_decide(const json_t *request, struct status *);
json_t *route_off(const json_t *request, struct status *);

#endif
