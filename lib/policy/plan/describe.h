/*
 * Describes a plan to the user before it runs.  Every line has its secrets masked and its
 * control characters escaped.  `lines` is an array of strings that the caller owns.
 */
#ifndef TC_DESCRIBE_H
#define TC_DESCRIBE_H

#include "base/json.h"

/* Adds one line, and frees `text`. */
void describe_line(json_t *lines, char *text);
/* Adds "OWNER: LINE" for each line of a command, which may be NULL. */
void describe_command(json_t *lines, const char *owner, const char *command);
/*
 * Adds a line for each line of every command that would be run: the run's `setup`, `repair`
 * and `gate`, and each task's `check`.
 */
void describe_commands(json_t *lines, const json_t *run, const json_t *tasks);
/*
 * Returns {lines}. The request is as in plan.h.  It may also have the `gate` and `setup` that
 * the run chose, its `maxCost` and `meteredKeys`, its `repo`, and the paths that are `absent`
 * there.
 */
json_t *describe_decide(const json_t *request, struct status *);
/*
 * Returns the paths that the caller has to look for in order to fill in `absent`: the plan's
 * `copy`, and the scopes that were given with a single prompt.
 */
json_t *describe_paths(const json_t *request);
/* Adds a line for each of the plan's `sharedPaths`, which every task may change. */
void describe_shared_paths(json_t *lines, const json_t *plan);

#endif
