/* Checks that the tests which a task names as its targets have run and passed. */
#ifndef TC_TARGETS_H
#define TC_TARGETS_H

#include "base/json.h"

/*
 * Takes the verdicts of blame_checks(), in which no target has failed.  A target that did not run
 * sets the `why` of a verdict.  If the output does not show whether a target ran, the target is
 * added to `unproven`.
 */
void targets_judge(const json_t *targets, const json_t *record, json_t *verdicts, json_t *unproven);

#endif
