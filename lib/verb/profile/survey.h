/* Surveys a repository's files.  It reads a bounded amount, and runs nothing. */
#ifndef TC_SURVEY_H
#define TC_SURVEY_H

#include "filter/filter.h"

/*
 * Returns the survey that policy/discover/evidence.h describes.  Unreadable files count as absent.
 */
json_t *survey_repository(const char *repo);
/* Gives a request the `survey` of its `repo`, unless it has one. */
bool survey_gather(const struct call *, json_t *request, struct status *);

#endif
