/* Whether a red is proved again before anyone is blamed.  See tc-profile(1). */
#ifndef TC_FLAKES_H
#define TC_FLAKES_H

#include "base/json.h"

/*
 * Of a test's whole id or a check's name.  The request's `knownFlaky` holds their hashes,
 * which the journal can keep as they are, where it would mask an id.
 */
bool is_known_flaky(const json_t *request, const char *id);
/* By what the run has seen, as a step's request has it. */
bool gate_runs_one_at_a_time(const json_t *request);

json_t *flakes_decide(const json_t *request, struct status *);

#endif
