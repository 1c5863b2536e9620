/* The LOKI_ settings of a request.  They are gathered into its `env`, so policy stays pure. */
#ifndef TC_SETTING_H
#define TC_SETTING_H

#include "base/json.h"

/* NULL when it is unset or empty. */
const char *setting(const json_t *request, const char *name);
/*
 * A setting that has to be a positive number.  Anything else gives the default and adds
 * a line to the status's message, which is printed as a warning if the request succeeds.
 */
double setting_positive(const json_t *request, const char *name, double otherwise, struct status *);
/* A whole string as a finite decimal number. */
bool parse_number(const char *text, double *number);

#endif
