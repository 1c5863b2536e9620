/* Separates the failures that a change introduced from those that were there before it. */
#ifndef TC_ATTRIBUTE_H
#define TC_ATTRIBUTE_H

#include "base/json.h"

/*
 * The request's `record` is the commands record.  If it is not for `baseSha`, nothing is excused.
 */
json_t *attribute_decide(const json_t *request, struct status *);

#endif
