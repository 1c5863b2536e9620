/*
 * Presents the records as text.  A request holds the commands record as `record`.  For
 * profile_show() it also holds the members that freshness.h describes.
 */
#ifndef TC_PROFILE_TEXT_H
#define TC_PROFILE_TEXT_H

#include "base/json.h"

/* Returns text for a prompt.  It holds no time or duration, so that a provider can cache it. */
json_t *profile_brief(const json_t *request, struct status *);
/* Returns text for a person. */
json_t *profile_show(const json_t *request, struct status *);

#endif
