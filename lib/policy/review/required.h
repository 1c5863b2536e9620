/* Which changes may land without a review. */
#ifndef TC_REQUIRED_H
#define TC_REQUIRED_H

#include "base/json.h"

bool risk_may_skip_review(const char *risk);
bool command_names_path(const char *command, const char *path);
/* `tc-review required`. */
json_t *review_required(const json_t *request, struct status *);

#endif
