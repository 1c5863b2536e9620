/* What follows from a survey (evidence.h): a repository's commands, and the facts about it. */
#ifndef TC_DISCOVER_H
#define TC_DISCOVER_H

#include "base/json.h"

/*
 * {commands: [{kind, cmd, source}], install, counting}, by kind and then the likeliest first.
 * `counting` is what the first test command needs added to say how many tests ran.
 */
json_t *discover_commands(const json_t *survey);
/*
 * Each way to test the repository, in that form and with its test command first.  The first is
 * discover_commands()'s own, and the rest are for when that cannot run.
 */
json_t *discover_candidates(const json_t *survey);
/* Whether the top has the tests of a language, and not only a script or a step of CI. */
bool discover_has_project_at_top(const json_t *survey);
/* 0 if there is no test command at the top, else a weight that grows with the project. */
double discover_tested_files(const json_t *survey);
/* [{key, value, evidence}].  No value is copied from a script or a workflow. */
json_t *discover_facts(const json_t *survey);

/* The verb, for a request that holds a `survey`. */
json_t *discover_decide(const json_t *request, struct status *);

#endif
