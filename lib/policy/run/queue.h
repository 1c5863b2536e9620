/*
 * The merge queue.  Reviewed tasks line up in the order in which they became ready.  Each
 * task is stacked on the nearest task ahead that is not known to be red, and all the stacked
 * trees are proved concurrently.  Only the task at the front can land or be blamed for a red.
 */
#ifndef TC_QUEUE_H
#define TC_QUEUE_H

#include "policy/run/round.h"

/* Adds the queue's acts to the round.  Every queued task's outlook has to be up to date. */
void queue_advance(struct round *);

#endif
