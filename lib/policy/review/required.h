/*
 * Decides whether a change needs a review.  A review may be skipped only if the task's risk
 * is low or normal and the change leaves the existing tests and the gate's own files alone.
 */
#ifndef TC_REQUIRED_H
#define TC_REQUIRED_H

#include "base/json.h"

bool risk_may_skip_review(const char *risk);
bool command_names_path(const char *command, const char *path);
/* Answers `tc-review required` with {required, reason}. */
json_t *review_required(const json_t *request, struct status *);

#endif
