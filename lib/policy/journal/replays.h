/* What the replays of a journal by all the filters come to. */
#ifndef TC_REPLAYS_H
#define TC_REPLAYS_H

#include "base/json.h"

#define REPLAYS_PRINTS "same differing unverifiable firstSeq report"

/*
 * From `replays`, the lines that --replay printed, and `set`, the changes that it was given.
 * `report` is text: the first that differs, or with changes all, and those that are unverifiable.
 */
json_t *replays_sum_up(const json_t *request, struct status *);

#endif
