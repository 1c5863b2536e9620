/* Takes a repository's baseline, and stores it as the commands record. */
#ifndef TC_BASELINE_H
#define TC_BASELINE_H

#include "base/json.h"

/* Writes and returns the record.  If the request has `checks`, it stores those and runs nothing. */
json_t *baseline_take(const json_t *request, struct status *);

#endif
