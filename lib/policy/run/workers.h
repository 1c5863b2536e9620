/*
 * Chooses the worker for each job.  A worker that has lost jobs is chosen last and after a
 * delay, and a worker that keeps losing them gets no jobs for a while.  A run with no workers
 * does every job on this machine.  The records of the workers belong to the run.
 */
#ifndef TC_WORKERS_H
#define TC_WORKERS_H

#include "policy/run/round.h"

/* Updates the workers' records from an event of this session. */
void workers_add(struct run *, const json_t *event);

/* Whether some worker has a free slot.  It is always true for a run with no workers. */
bool workers_have_room(const struct round *);
/* Whether the run has workers, but none of them is running a job or may be given one. */
bool workers_are_spent(const struct round *);
/*
 * Chooses a worker for the act, and records the choice in the act, its intent and its
 * receipt.  `takes_slot` is false for a step that seldom needs the worker, or that waits
 * before it does.
 */
void workers_place(struct round *, json_t *act, bool takes_slot);

#endif
