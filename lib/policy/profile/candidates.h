/*
 * Choosing among the gates that discovery offers, by trying each on the untouched tree.
 *
 * A candidate is {gate, setup, discovered}; without `discovered`, only its setup was a guess.  One
 * that has been passed over also has the {reason, fix, logFile, evidence} of that, so the list
 * is all that has to be kept between tries.  The first without a `reason` is the one being tried.
 */
#ifndef TC_CANDIDATES_H
#define TC_CANDIDATES_H

#include "base/json.h"

/* The programs that a candidate's setup and first check look for on PATH, as far as is plain. */
json_t *candidate_programs(const json_t *candidate);
/* Whether a check that opens this tracked file may be testing something. */
bool may_be_tested(const char *path);

/*
 * Before any try.  To a proposal with `candidates` it adds `notes`, lines for a person, and as
 * `likely` the first candidate that needs none of the `absent` programs, if there is one.
 */
void candidates_foresee(json_t *answer, const json_t *absent);
/*
 * After a try, given the settled gate and its status.  If the request has `candidates` and this
 * one will not do, the answer becomes a no: with `again` and the next one's gate and setup, or
 * with the reason why the first could not run.
 */
void candidates_choose(json_t *answer, const json_t *request, struct status *);

#endif
