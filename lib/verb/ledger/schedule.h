/*
 * `tc-ledger schedule`, which stays running for a whole session, and the verbs by which a step
 * reads its request and journals its receipt.
 *
 * The scheduler keeps one run's state in static storage between requests.  A request that has the
 * plan resets that state and verifies the whole journal.  Every other request reads only the events
 * appended since the last one.  A replay makes the same requests in the same order, and so goes
 * through the same states.
 */
#ifndef TC_LEDGER_SCHEDULE_H
#define TC_LEDGER_SCHEDULE_H

#include "filter/filter.h"

extern const struct field schedule_fields[];

/* Serves as both `gather` and `recall`. */
bool ledger_gather_schedule(const struct call *, json_t *request, struct status *);
json_t *ledger_schedule(const json_t *request, struct status *);
/*
 * If the request has `state`, writes each act that starts a step into that step's folder: as JSON
 * in the file `request`, and for the shell in the file `fields`.
 */
bool ledger_store_requests(
    const struct call *, const json_t *request, const json_t *acts, struct status *);

/* `tc-ledger request`: returns the JSON in the file that the first argument names. */
json_t *ledger_request(const struct call *, const json_t *request, struct status *);
/*
 * `tc-ledger finish`: journals the receipt of the act in the first argument's file.  The receipt's
 * facts come from the files in the other arguments, and from the operands.
 */
json_t *ledger_finish(const struct call *, const json_t *request, struct status *);

#endif
