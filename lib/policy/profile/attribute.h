/* Telling the failures that a change brought from those that were there before it. */
#ifndef TC_ATTRIBUTE_H
#define TC_ATTRIBUTE_H

#include "base/json.h"

/* `record` is the commands record.  Without one for `baseSha`, nothing is excused. */
json_t *attribute_decide(const json_t *request, struct status *);

#endif
