/* What a person is told of a plan before it runs. */
#ifndef TC_DESCRIBE_H
#define TC_DESCRIBE_H

#include "base/json.h"

/*
 * Adds a line for each line of every command that would be run: the `setup`, `repair` and
 * `gate` of the run, and the `check` of each task.  They are masked, and no terminal obeys them.
 */
void describe_commands(json_t *lines, const json_t *run, const json_t *tasks);
/*
 * {lines}.  The request is as in plan.h, and may have the `gate` and `setup` that the run
 * settled on, its `maxCost` and `meteredKeys`, and the paths that are `absent` from its `repo`.
 */
json_t *describe_decide(const json_t *request, struct status *);
/* The paths of which a description says whether they are there: copies, and a prompt's scopes. */
json_t *describe_paths(const json_t *request);
/* Adds a line for each of the plan's `sharedPaths`, which no task's scope shows. */
void describe_shared_paths(json_t *lines, const json_t *plan);

#endif
