/* Suggests the name that a user probably meant to type. */
#ifndef TC_SPELLING_H
#define TC_SPELLING_H

#include "base/json.h"

/*
 * Returns {meant} for the request's `word`, chosen from the word list `words`.  The status is
 * EXIT_NO if no word is close.
 */
json_t *spelling_decide(const json_t *request, struct status *);

#endif
