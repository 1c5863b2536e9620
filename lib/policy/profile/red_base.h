/* Explains why a command is red on the untouched tree, by quoting its output, and names a fix. */
#ifndef TC_RED_BASE_H
#define TC_RED_BASE_H

#include "base/json.h"

/*
 * Returns {reason, fix, logFile, evidence} for a check's result.  `why` is the reason that the
 * commands record gives, or NULL if the result is that of setup.
 */
json_t *red_base_explain(const json_t *result, const char *why);
/* Replaces a refusal's fix if the cause is that the active virtualenv lies in the checkout. */
void red_base_note_virtualenv(json_t *refusal, const char *path_from_checkout);
/* Whether the command failed because a program or a module is missing. */
bool red_base_lacks_tool(const json_t *result);
bool red_base_was_refused_a_write(const json_t *result);

#endif
