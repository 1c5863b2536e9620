/* Running a gate's checks inside the boundary, and leaving the tree as it was found. */
#ifndef TC_GATE_H
#define TC_GATE_H

#include "base/field.h"

extern const struct field gate_fields[];

/* Returns {green, boundary, checks}, with a status of EXIT_NO if it is red.  See tc-review(1). */
json_t *gate_run(const json_t *request, struct status *);

#endif
