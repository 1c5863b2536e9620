/*
 * The records as text.  A request holds the commands record as `record` and, for `show`,
 * what freshness.h describes as well.
 */
#ifndef TC_PROFILE_TEXT_H
#define TC_PROFILE_TEXT_H

#include "base/json.h"

/* For a prompt.  It holds no time or duration, so that a provider can cache it. */
json_t *profile_brief(const json_t *request, struct status *);
/* For a person. */
json_t *profile_show(const json_t *request, struct status *);

#endif
