/* The request of `tc-profile gate`, and what has to be looked up for it. */
#ifndef TC_VERB_DEFAULT_GATE_H
#define TC_VERB_DEFAULT_GATE_H

#include "filter/filter.h"

extern const struct field gate_members[], default_gate_fields[];

bool default_gate_gather(const struct call *, json_t *request, struct status *);

#endif
