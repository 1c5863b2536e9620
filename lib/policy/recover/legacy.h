/*
 * The retry rule that applies while LOKI_RECOVERY_POLICY is off.  It only searches the whole
 * output for a few markers.
 */
#ifndef TC_LEGACY_H
#define TC_LEGACY_H

#include "base/json.h"

json_t *legacy_decide(const json_t *request, struct status *);

#endif
