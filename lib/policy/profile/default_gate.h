/* The gate and the setup command of a run whose plan leaves them out. */
#ifndef TC_DEFAULT_GATE_H
#define TC_DEFAULT_GATE_H

#include "base/json.h"

/* Whether the request leaves anything to discovery, and so needs a `survey`. */
bool default_gate_needs_survey(const json_t *request);
/* As candidates.h describes them.  It is empty if the request leaves nothing to choose. */
json_t *default_gate_candidates(const json_t *request);
/* Proposes a gate; or, given the `checks` of its run on the untouched tree, settles it. */
json_t *default_gate_decide(const json_t *request, struct status *);

/* Whether each check of the gate has a name of its own. */
bool gate_names_are_distinct(const json_t *gate, struct status *);
/* The one of a gate's checks, or of its results, that has this name; else NULL. */
const json_t *get_check(const json_t *checks, const char *name);

#endif
