/* `excuse` refunds a call that failed while its provider was down, so that it costs no attempt. */
#include "policy/task/request.h"

static void
apply(struct task_state *state, const json_t *receipt)
{
	struct spending *spent = &state->spent;

	spent->excuses++;
	spent->calls--;
	spent->seconds -= spent->has_failed ? get_number(receipt, "seconds", 0) : 0;
	state->was_broken_off = true;
	if (seat_of(receipt) == SEAT_REVIEWER) {
		state->reviewer = NULL;
		spent->waits_for_reviewer = false;
	} else if (!state->work) {
		/*
		 * A crash of a fixer or a resolver counted as finished work, which is undone
		 * here.
		 */
		state->work = state->last_work;
		spent->open_rung = NULL;
	}
}

const struct step_rules excuse_step = { apply };
