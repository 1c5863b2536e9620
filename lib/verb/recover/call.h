/* What reading a call's output takes from the environment, and leaves there. */
#ifndef TC_RECOVER_CALL_H
#define TC_RECOVER_CALL_H

#include "base/field.h"

/* Of a line of TC_PATTERNS. */
extern const struct field user_pattern_fields[];

/* Folds in the process's zone as `tz`, and the file TC_PATTERNS as `patterns`. */
bool recover_call_gather(json_t *request, struct status *);
/* Writes the file TC_RESULT, if that is set. */
bool recover_call_report(const json_t *failure, struct status *);

#endif
