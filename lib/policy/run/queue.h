/*
 * The merge queue.  Reviewed tasks stand in the order in which they became ready.  Each is
 * stacked on the last one ahead that is not known to be red, and all are proved side by side.
 * Only the first lands, and only the first is blamed.
 */
#ifndef TC_QUEUE_H
#define TC_QUEUE_H

#include "policy/run/round.h"

/* The outlook of every task in the queue is up to date. */
void queue_advance(struct round *);

#endif
