/* A task's state, with what the lifecycle's table asks of it more than once. */
#ifndef TC_SITUATION_H
#define TC_SITUATION_H

#include "policy/task/state.h"

struct situation {
	struct task_state state;
	const json_t *receipt; /* the last one since release */
	enum work work;
	const char *rung;      /* the next one, when the work is to fix */
	enum seat seat;        /* whose call comes next, if a call does */
	const json_t *binding; /* who sits there */
	int hop;               /* its place in the chain, past any that are down */
};

/*
 * Folds the journal, and brings the state up to date with all that needs no step: the
 * cost of the last receipt, a commit found on the branch, a release, a person's edit,
 * and rungs with nothing to run.  Their events are in state.added; a park or a fault among
 * them counts only once it is in the run's facts.
 */
void situation_init(
    struct situation *, const json_t *task, const json_t *events, const struct run_facts *);
void situation_release(struct situation *);

/* Lends the tally's line for an identity that has had its three attempts at these heads. */
const json_t *situation_stop_loss(const struct situation *);
/* The park.parked that holds up the next call, or NULL. */
const json_t *situation_park(const struct situation *);
/* The allowance that --reserve keeps the next call from spending, or NULL. */
const json_t *situation_reserved(const struct situation *);
/* Whether its last call failed, and no probe has yet said whose fault that was. */
bool situation_awaits_probe(const struct situation *);
/* A binding that the task needs now and that is at fault, or NULL. */
const json_t *situation_faulted(const struct situation *);
/* A task that it is blocked by and that has not landed, or NULL. */
const char *situation_dependency(const struct situation *);

#endif
