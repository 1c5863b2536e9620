/* A task's targets have to run and pass. */
#ifndef TC_TARGETS_H
#define TC_TARGETS_H

#include "base/json.h"

/*
 * Of blame_checks()'s verdicts, in which no target has failed.  A target that did not run
 * becomes some verdict's `why`.  One of which that cannot be told is added to `unproven`.
 */
void targets_judge(const json_t *targets, const json_t *record, json_t *verdicts, json_t *unproven);

#endif
