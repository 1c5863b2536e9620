/*
 * The clocks.  clock_now() reads the wall clock, unless TC_NOW or clock_set() has started a virtual
 * clock for this process.  Code that would wait sets the virtual clock forward instead.
 * clock_elapsed() is always real.
 */
#ifndef TC_CLOCK_H
#define TC_CLOCK_H

#include "base/status.h"

/* Reads TC_NOW.  The request loop calls it first. */
bool clock_init(struct status *);
bool clock_is_virtual(void);
/* Returns seconds since the epoch. */
double clock_now(void);
/* Sets the virtual clock, and makes it the one in use. */
void clock_set(double seconds);
/* Returns monotonic seconds from an arbitrary origin, for deadlines and durations. */
double clock_elapsed(void);

#endif
