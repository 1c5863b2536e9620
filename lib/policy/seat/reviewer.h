/* Who reviews: a healthy binding that did not write the change, wherever there is one. */
#ifndef TC_SEAT_REVIEWER_H
#define TC_SEAT_REVIEWER_H

#include "base/json.h"

json_t *reviewer_decide(const json_t *request, struct status *);

#endif
