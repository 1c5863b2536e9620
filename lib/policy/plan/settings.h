/* Checks the settings that apply to a whole run, and fills in their defaults. */
#ifndef TC_PLAN_SETTINGS_H
#define TC_PLAN_SETTINGS_H

#include "base/json.h"

/* The plan's keys and types have to be checked already.  The request is as in plan.h. */
json_t *run_settings(const json_t *plan, const json_t *request, struct status *);
/* Copies the array `key` to `to`, or sets an empty array there if `from` has none. */
void put_list(json_t *to, const json_t *from, const char *key);

#endif
