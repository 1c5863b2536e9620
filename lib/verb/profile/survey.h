/* Looking over a repository's files, within bounds and running nothing. */
#ifndef TC_SURVEY_H
#define TC_SURVEY_H

#include "filter/filter.h"

/* As policy/discover/evidence.h describes it.  What cannot be read is taken to be absent. */
json_t *survey_repository(const char *repo);
/* Gives a request the `survey` of its `repo`, unless it has one. */
bool survey_gather(const struct call *, json_t *request, struct status *);

#endif
