/*
 * Chooses the reviewer.  It prefers a healthy binding that did not write the change, and
 * falls back on the coder's own model unless the preset has `requireIndependent`.
 */
#ifndef TC_SEAT_REVIEWER_H
#define TC_SEAT_REVIEWER_H

#include "base/json.h"

json_t *reviewer_decide(const json_t *request, struct status *);

#endif
