/* Why a command is red on the untouched tree, in its own words, and what would help. */
#ifndef TC_RED_BASE_H
#define TC_RED_BASE_H

#include "base/json.h"

/*
 * {reason, fix, logFile, evidence} for a check's result.  `why` is the reason that the commands
 * record gives for it, or NULL if it is the result of setup.
 */
json_t *red_base_explain(const json_t *result, const char *why);
/* Gives a refusal another fix, if it comes of the active virtualenv's being in the checkout. */
void red_base_note_virtualenv(json_t *refusal, const char *path_from_checkout);
/* Whether it failed for want of a program or a module. */
bool red_base_lacks_tool(const json_t *result);

#endif
