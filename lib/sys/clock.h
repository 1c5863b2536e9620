/* The wall clock, or the virtual one that TC_NOW starts and that waiting moves on at once. */
#ifndef TC_CLOCK_H
#define TC_CLOCK_H

#include "base/status.h"

/* Reads TC_NOW.  The request loop calls it first. */
bool clock_init(struct status *);
bool clock_is_virtual(void);
/* Seconds since the epoch. */
double clock_now(void);
/* Sets the virtual clock, and makes it the one in use. */
void clock_set(double seconds);
/* Real seconds from some fixed point, for deadlines and durations. */
double clock_elapsed(void);

#endif
