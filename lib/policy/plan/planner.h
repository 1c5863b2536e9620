/*
 * Has an agent write a plan.  This module writes the prompt and checks the answer, and the
 * caller makes the call.  An agent's plan may not set keys that loosen the sandbox or the
 * checks.
 */
#ifndef TC_PLANNER_H
#define TC_PLANNER_H

#include "base/json.h"

/*
 * Returns the prompt for the request's `goal` or `spec`.  On a retry the request also has the
 * `lastAnswer` and the `mistake` that was found in it.
 */
json_t *planner_prompt(const json_t *request, struct status *);
/*
 * Reads the agent's final `message`, and returns {plan, text, notes}. If the plan is
 * unusable, the status is EXIT_NO and the answer is {mistake, retry}, where `retry` depends
 * on the number of this `try` and on the cost.  With a `maxCost`, it also has the `costLeft`
 * after `costUsd`.
 */
json_t *planner_answer(const json_t *request, struct status *);

#endif
