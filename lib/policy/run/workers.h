/*
 * Which worker does a job.  A worker that loses jobs is chosen last and after a wait, and one that
 * keeps losing them is rested.  A run with no workers does every job itself, and always has room.
 */
#ifndef TC_WORKERS_H
#define TC_WORKERS_H

#include "policy/run/round.h"

/* Takes in an event of this session. */
void workers_add(struct run *, const json_t *event);

/* Whether some worker has a slot free. */
bool workers_have_room(const struct round *);
/* Whether the run has workers, and all are rested with no job in hand. */
bool workers_are_spent(const struct round *);
/*
 * Completes the act of a step that has jobs, with its intent and its receipt.  A step that seldom
 * has one, or waits first, takes no slot.
 */
void workers_place(struct round *, json_t *act, bool takes_slot);

#endif
