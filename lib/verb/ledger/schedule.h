/*
 * `tc-ledger schedule` as a verb that stays running.  A request with the plan starts afresh and
 * checks the whole journal; each after it takes in only what has been appended since.  A replay
 * makes the same requests in the same order, and so goes through the same states.
 */
#ifndef TC_LEDGER_SCHEDULE_H
#define TC_LEDGER_SCHEDULE_H

#include "filter/filter.h"

extern const struct field schedule_fields[];

/* Serves as both `gather` and `recall`. */
bool ledger_gather_schedule(const struct call *, json_t *request, struct status *);
json_t *ledger_schedule(const json_t *request, struct status *);
/* With `state`, leaves each act that starts something as the file `request` in its folder. */
bool ledger_store_requests(
    const struct call *, const json_t *request, const json_t *acts, struct status *);

/* `tc-ledger request`: the act in such a file. */
json_t *ledger_request(const struct call *, const json_t *request, struct status *);
/* `tc-ledger finish`: journals that act's receipt, with the facts in more files and in operands. */
json_t *ledger_finish(const struct call *, const json_t *request, struct status *);

#endif
