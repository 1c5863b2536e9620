/* Bringing the commands record into a request that is judged by its ids. */
#ifndef TC_PROFILE_RECORD_H
#define TC_PROFILE_RECORD_H

#include "base/json.h"

/* Leaves what record_of() reads: from `recordFile`, which has to be there, else from the store. */
bool record_gather(json_t *request, struct status *);

#endif
