/*
 * The record of failures that Loki Mode keeps under LOKI_DIR.  The latest failure is in
 * state/LAST_ERROR.json, and the last fifty are in state/failure-history.jsonl.  Both files are
 * caches, so a damaged record counts as absent.
 */
#ifndef TC_RECOVER_STATE_H
#define TC_RECOVER_STATE_H

#include "base/json.h"

/* Adds the latest failure if the request describes none, and `history` if the request lacks it. */
void recover_state_gather(json_t *request);
/* Appends the failure that this decision is about to the history. */
bool recover_state_remember(const json_t *request, const json_t *decision, struct status *);

#endif
