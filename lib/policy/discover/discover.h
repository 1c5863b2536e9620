/* Derives a repository's commands and facts from its survey, which evidence.h describes. */
#ifndef TC_DISCOVER_H
#define TC_DISCOVER_H

#include "base/json.h"

/*
 * Returns {commands: [{kind, cmd, source}], install, counting}.  Commands are sorted by kind, and
 * within a kind the likeliest comes first.  `counting` holds the arguments that make the first test
 * command report how many tests ran.
 */
json_t *discover_commands(const json_t *survey);
/*
 * Returns an array of such objects, one for each way to test the repository, each with its test
 * command first.  The first is the result of discover_commands(), and the others are fallbacks.
 */
json_t *discover_candidates(const json_t *survey);
/* Whether the top folder holds a tested project in some language, not just a script or CI step. */
bool discover_has_project_at_top(const json_t *survey);
/* Returns 0 if the top folder has no test command, else a weight that grows with its file count. */
double discover_tested_files(const json_t *survey);
/* Returns [{key, value, evidence}].  No value is copied from a script or a workflow. */
json_t *discover_facts(const json_t *survey);

/* Answers `tc-profile discover` for a request that holds a `survey`. */
json_t *discover_decide(const json_t *request, struct status *);

#endif
