/*
 * Attempts and parks, counted for each identity, and the stop-loss that they add up to.
 * A tally is an object with a line of `tc-ledger project` under each identity's key.
 */
#ifndef TC_TALLY_H
#define TC_TALLY_H

#include "base/json.h"

enum {
	STOP_LOSS_ATTEMPTS = 3,
	STOP_LOSS_PARKS = 8,
};

/* Takes in the journal's next event. */
void tally_add(json_t *tally, const json_t *event);
/* Lends the line of an identity, or NULL if nothing was counted on it. */
const json_t *tally_find(const json_t *tally, const json_t *identity);

/* These decide from the request's `tally`. */
json_t *tally_project(const json_t *request, struct status *);
json_t *tally_disposition(const json_t *request, struct status *);

#endif
