/* Taking a repository's baseline, and keeping it as the commands record. */
#ifndef TC_BASELINE_H
#define TC_BASELINE_H

#include "base/json.h"

/* Writes and returns the record.  Given `checks`, it notes those and runs nothing. */
json_t *baseline_take(const json_t *request, struct status *);

#endif
