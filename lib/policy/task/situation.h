/*
 * A task's state, together with the derived values that several rows of the lifecycle table
 * need.  A situation borrows the task, the events and the run's facts that it was built from.
 * The situation_*() queries return borrowed values.
 */
#ifndef TC_SITUATION_H
#define TC_SITUATION_H

#include "policy/task/state.h"

struct situation {
	struct task_state state;
	const json_t *receipt; /* the last receipt since the task was released */
	enum work work;
	const char *rung;      /* the next rung, if `work` is WORK_FIX */
	enum seat seat;        /* the seat to call next, or SEAT_NONE */
	const json_t *binding; /* the binding that fills that seat */
	int hop;               /* its index in the chain, skipping bindings that are down */
};

/*
 * Builds the state from the events, and then adds the events that follow from it without any
 * step being taken: the cost of the last receipt, a commit that was found on the branch, an
 * automatic release, a person's edit, and rungs that have nothing to run.  These new events
 * are in state.added.  A park or a fault among them takes effect only after the caller has
 * passed it to run_facts_add().
 */
void situation_init(
    struct situation *, const json_t *task, const json_t *events, const struct run_facts *);
void situation_release(struct situation *);

/* Returns the tally line of a failure that has used up its attempts on this code, or NULL. */
const json_t *situation_stop_loss(const struct situation *);
/* Returns the park.parked event that delays the next call, or NULL. */
const json_t *situation_park(const struct situation *);
/* Returns the allowance that --reserve forbids the next call to spend, or NULL. */
const json_t *situation_reserved(const struct situation *);
/* Whether the task's last call failed and no probe has yet shown if the provider was at fault. */
bool situation_awaits_probe(const struct situation *);
/* Returns a binding that the task needs now but that is blocked for this session, or NULL. */
const json_t *situation_faulted(const struct situation *);
/* Returns the id of a task in `blockedBy` that has not landed, or NULL. */
const char *situation_dependency(const struct situation *);

#endif
