/* What holds for the whole of a run: a plan's settings, checked and with their defaults. */
#ifndef TC_PLAN_SETTINGS_H
#define TC_PLAN_SETTINGS_H

#include "base/json.h"

/* The plan has the right keys and types.  The request is as in plan.h. */
json_t *run_settings(const json_t *plan, const json_t *request, struct status *);
/* Copies an array, or puts an empty one where there is none. */
void put_list(json_t *to, const json_t *from, const char *key);

#endif
