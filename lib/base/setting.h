/*
 * Reads the LOKI_ settings of a request.  The request loop copies them from the environment into
 * the request's `env`, so that policy code needs no getenv().  Strings are lent by the request.
 */
#ifndef TC_SETTING_H
#define TC_SETTING_H

#include "base/json.h"

/* Returns NULL if the setting is unset or empty. */
const char *setting(const json_t *request, const char *name);
/*
 * Returns a setting that has to be a positive number, or `otherwise`.  An invalid value also adds
 * to the status's message, which is printed as a warning if the request succeeds.
 */
double setting_positive(const json_t *request, const char *name, double otherwise, struct status *);
/* Parses the whole string as a finite decimal number. */
bool parse_number(const char *text, double *number);

#endif
