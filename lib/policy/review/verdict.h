/*
 * Parses a reviewer's final message.  The message has to be exactly one verdict in JSON,
 * perhaps in a code fence.  Anything else is an error, and never a PASS.
 */
#ifndef TC_VERDICT_H
#define TC_VERDICT_H

#include "base/json.h"

/* Returns {verdict, findings}, with a status of EXIT_NO for a FAIL. */
json_t *verdict_parse(const char *bytes, size_t length, struct status *);

#endif
