/*
 * Running an agent's CLI on behalf of a wrapper.  The CLI's output is saved to files, and a
 * readable log of it goes to standard error as it comes.  The CLI is killed if it does not exit
 * after its final event, or if it reaches `maxCost`.
 */
#ifndef TC_RECOVER_FOLLOW_H
#define TC_RECOVER_FOLLOW_H

#include "base/field.h"

extern const struct field follow_fields[];

/* The command inherits our standard input, and its exit status is stored as the status's code. */
bool follow_command(char **command, const json_t *request, struct status *);

#endif
