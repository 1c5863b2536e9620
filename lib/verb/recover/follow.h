/* Running an agent's CLI for a wrapper: it is logged as it goes, and ended if it lingers. */
#ifndef TC_RECOVER_FOLLOW_H
#define TC_RECOVER_FOLLOW_H

#include "base/field.h"

extern const struct field follow_fields[];

/* The command has our standard input, and its exit status becomes the status's code. */
bool follow_command(char **command, const json_t *request, struct status *);

#endif
