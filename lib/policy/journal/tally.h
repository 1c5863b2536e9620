/*
 * Counts attempts and parks for each failure identity, and decides when they reach the
 * stop-loss.  A tally is a JSON object that the caller owns.  It maps each identity's key to
 * a line of `tc-ledger project`.
 */
#ifndef TC_TALLY_H
#define TC_TALLY_H

#include "base/json.h"

enum {
	STOP_LOSS_ATTEMPTS = 3,
	STOP_LOSS_PARKS = 8,
};

/* Updates the tally from the journal's next event. */
void tally_add(json_t *tally, const json_t *event);
/* Returns the identity's line, borrowed, or NULL if nothing has been counted for it. */
const json_t *tally_find(const json_t *tally, const json_t *identity);

/* These answer `tc-ledger project` and `tc-ledger disposition` from the request's `tally`. */
json_t *tally_project(const json_t *request, struct status *);
json_t *tally_disposition(const json_t *request, struct status *);

#endif
