/* `evidence` runs the new tests on the old code and the old on the new, for reviewer and gate. */
#include "policy/task/request.h"

/* A gate that was judged without these runs is judged again. */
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
