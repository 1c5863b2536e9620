/* What went wrong with a call, by what the agent's CLI printed. */
#ifndef TC_CLASSIFY_H
#define TC_CLASSIFY_H

#include "base/json.h"

/* A `failureClass` or `resetAt` that is already in the request is believed. */
json_t *recover_classify(const json_t *request, struct status *);
/* How a wrapper exits after that answer: 0, 1, or one of <sysexits.h>. */
int wrapper_status(const json_t *request, const json_t *failure);

#endif
