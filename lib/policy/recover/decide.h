/*
 * Decides what to do after a call: proceed, retry, revise, fail over, roll back, escalate or
 * stop.  See tc-recover(1).
 */
#ifndef TC_DECIDE_H
#define TC_DECIDE_H

#include "base/json.h"

json_t *recover_decide(const json_t *request, struct status *);
/* Returns the string by which repeats of this failure are recognised.  The caller frees it. */
char *recover_signature(const json_t *request, const char *class);

#endif
