/* Reads the time at which a rate limit ends from the text of the error that reported it. */
#ifndef TC_RESET_H
#define TC_RESET_H

#include "policy/recover/when.h"

/* Returns seconds since the epoch, rounded up, or 0 if no time in the text is fully understood. */
double reset_time(const char *error, struct present);

#endif
