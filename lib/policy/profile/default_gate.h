/* The gate and the setup command of a run whose plan leaves them out. */
#ifndef TC_DEFAULT_GATE_H
#define TC_DEFAULT_GATE_H

#include "base/json.h"

/* Whether the request leaves anything to discovery, and so needs a `survey`. */
bool default_gate_needs_survey(const json_t *request);
/* Returns the candidates that candidates.h describes, or none if the request leaves no choice. */
json_t *default_gate_candidates(const json_t *request);
/* Proposes a gate, or settles it if the request has the `checks` of a run on the untouched tree. */
json_t *default_gate_decide(const json_t *request, struct status *);

/* Whether each check of the gate has a name of its own. */
bool gate_names_are_distinct(const json_t *gate, struct status *);
/* Returns the check or result that has this name, or NULL. */
const json_t *get_check(const json_t *checks, const char *name);

#endif
