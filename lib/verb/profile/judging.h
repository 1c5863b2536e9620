/* The requests of the verbs that judge a gate's results. */
#ifndef TC_JUDGING_H
#define TC_JUDGING_H

#include "filter/filter.h"

/* `runId` and `taskId` only label a recorded decision. */
#define ABOUT_A_REPO \
	{ "repo", FIELD_STRING }, { "runId", FIELD_STRING }, \
	{ \
		"taskId", FIELD_STRING \
	}

/* The members of one check's result. */
extern const struct field result_members[];

extern const struct field attribute_fields[], compare_fields[];
extern const struct field experiments_fields[], evidence_fields[], flakes_fields[];

/* Gathers the parent's record and, if the request has a `site`, all that from_job.h describes. */
bool gather_for_judging(const struct call *, json_t *request, struct status *);

#endif
