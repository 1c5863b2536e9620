/* Sums up the results of replaying one journal with each of the filters. */
#ifndef TC_REPLAYS_H
#define TC_REPLAYS_H

#include "base/json.h"

#define REPLAYS_PRINTS "same differing unverifiable firstSeq report"

/*
 * The request has `replays`, the lines that --replay printed, and `set`, the settings that
 * were changed for the replay.  The answer's `report` is text.  It has the first decision
 * that differs, or all of them if settings were changed, and every decision that is
 * unverifiable.
 */
json_t *replays_sum_up(const json_t *request, struct status *);

#endif
