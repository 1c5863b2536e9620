/*
 * Decides whether a red gate is run again before the task is blamed, and finds the tests that
 * are flaky.  See tc-profile(1).
 */
#ifndef TC_FLAKES_H
#define TC_FLAKES_H

#include "base/json.h"

/*
 * `id` is a test's full id or a check's name.  The request's `knownFlaky` holds hashes of
 * ids, because the journal would mask an id that looks like a secret.
 */
bool is_known_flaky(const json_t *request, const char *id);
/* Whether proofs have to run one at a time, since the gate has failed too often beside others. */
bool gate_runs_one_at_a_time(const json_t *request);

json_t *flakes_decide(const json_t *request, struct status *);

#endif
