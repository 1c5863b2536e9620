/* What a task's green proves, and what in it a person should read.  See tc-profile(1). */
#ifndef TC_EVIDENCE_H
#define TC_EVIDENCE_H

#include "base/json.h"

json_t *evidence_decide(const json_t *request, struct status *);

#endif
