/*
 * `evidence` runs the new tests on the old code and the old tests on the new code.  The
 * reviewer and the gate both use the results.
 */
#include "policy/task/request.h"

/* A gate result that was judged without this evidence is dropped, so that it is judged again. */
static void
apply(struct task_state *state, const json_t *receipt)
{
	state->shown.evidence = receipt;
	state->shown.trial = NULL;
	state->ready_seq = get_integer(receipt, "seq", 0);
}

static void
request_evidence(struct situation *now, json_t *request, json_t *receipt)
{
	(void)receipt;
	put_rules_for_tests(&now->state, request);
}

const struct step_rules evidence_step = { apply, NULL, request_evidence };
