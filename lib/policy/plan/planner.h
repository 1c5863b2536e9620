/* Having an agent write a plan: what it is asked, and what is made of its answer. */
#ifndef TC_PLANNER_H
#define TC_PLANNER_H

#include "base/json.h"

/* The prompt, from a `goal` or a `spec`, and on a later try the `lastAnswer` and its `mistake`. */
json_t *planner_prompt(const json_t *request, struct status *);
/*
 * From the final `message` of a `try`: {plan, text, notes}.  Or, with EXIT_NO, {mistake, retry},
 * and the `costLeft` of `maxCost` after this try's `costUsd`.
 */
json_t *planner_answer(const json_t *request, struct status *);

#endif
