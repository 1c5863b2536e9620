/* The rule that applies while LOKI_RECOVERY_POLICY is off: markers, anywhere in the output. */
#ifndef TC_LEGACY_H
#define TC_LEGACY_H

#include "base/json.h"

json_t *legacy_decide(const json_t *request, struct status *);

#endif
