/* What to do after a call: proceed, retry, revise, fail over, roll back, escalate or stop. */
#ifndef TC_DECIDE_H
#define TC_DECIDE_H

#include "base/json.h"

json_t *recover_decide(const json_t *request, struct status *);
/* The name under which this failure counts as a repeat of another.  The caller frees it. */
char *recover_signature(const json_t *request, const char *class);

#endif
