/* Which of some names a person meant to type. */
#ifndef TC_SPELLING_H
#define TC_SPELLING_H

#include "base/json.h"

/* {meant} for the request's `word`, among its `words`, a word list.  No if none is near. */
json_t *spelling_decide(const json_t *request, struct status *);

#endif
