/*
 * The failures that Loki keeps under LOKI_DIR: state/LAST_ERROR.json, and the last fifty
 * such records in state/failure-history.jsonl.  Both are caches: what is damaged is absent.
 */
#ifndef TC_RECOVER_STATE_H
#define TC_RECOVER_STATE_H

#include "base/json.h"

/* Folds in the last error if the request tells of no failure, and the history if it has none. */
void recover_state_gather(json_t *request);
/* Adds the failure that was decided to the history. */
bool recover_state_remember(const json_t *request, const json_t *decision, struct status *);

#endif
