/* The only place where a model is chosen.  Both answer {model, tier, reason}. */
#ifndef TC_ROUTE_H
#define TC_ROUTE_H

#include "base/json.h"

json_t *route_decide(const json_t *request, struct status *);
json_t *route_off(const json_t *request, struct status *);

#endif
