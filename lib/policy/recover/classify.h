/* Classifies the failure of an agent call from what its CLI printed.  See tc-recover(1). */
#ifndef TC_CLASSIFY_H
#define TC_CLASSIFY_H

#include "base/json.h"

/* A `failureClass` or `resetAt` in the request overrides what the output says. */
json_t *recover_classify(const json_t *request, struct status *);
/* Returns a wrapper's exit status for that classification: 0, 1, or one from <sysexits.h>. */
int wrapper_status(const json_t *request, const json_t *failure);

#endif
