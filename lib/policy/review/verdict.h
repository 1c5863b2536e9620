/* A reviewer's final message.  It is exactly one verdict, or it is nothing. */
#ifndef TC_VERDICT_H
#define TC_VERDICT_H

#include "base/json.h"

/* Returns {verdict, findings}, with a status of EXIT_NO for a FAIL. */
json_t *verdict_parse(const char *bytes, size_t length, struct status *);

#endif
