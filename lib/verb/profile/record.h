/* Adds the commands record to a request whose test ids are to be compared with it. */
#ifndef TC_PROFILE_RECORD_H
#define TC_PROFILE_RECORD_H

#include "base/json.h"

/*
 * Sets the members that record_of() reads.  The record comes from `recordFile`, which has to exist
 * if it is given, or else from the store.
 */
bool record_gather(json_t *request, struct status *);

#endif
