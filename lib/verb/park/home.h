/*
 * The home of a shipped wrapper's CLI, wherever its variables have put it.  It has to be
 * writable, or a refreshed login is lost; but its settings would outlast the call, and run
 * outside the boundary or steer a reviewer.
 */
#ifndef TC_PARK_HOME_H
#define TC_PARK_HOME_H

#include "base/json.h"

/* The binding's `writable`, or for want of one the whole home, with each folder where it is now. */
json_t *home_writable(const char *wrapper, const json_t *binding);
/* The settings in it.  Only what exists can be protected, so any that is missing is made, empty. */
json_t *home_settings(const char *wrapper, const json_t *binding, struct status *);

#endif
