/* When a limit ends, by the text of the error that reported it. */
#ifndef TC_RESET_H
#define TC_RESET_H

#include "policy/recover/when.h"

/* Whole seconds since the epoch, rounded up; 0 if it names no time that can be read whole. */
double reset_time(const char *error, struct present);

#endif
