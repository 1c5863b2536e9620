/*
 * Chooses among the gates that discovery offers, by trying each on the untouched tree.
 *
 * A candidate is {gate, setup, discovered}.  If `discovered` is false, the user gave the gate and
 * only the setup was discovered.  A candidate that has been passed over also has the members
 * {reason, fix, logFile, evidence}, so the list is the only state that is kept between tries.
 * The first candidate without a `reason` is the one being tried.
 */
#ifndef TC_CANDIDATES_H
#define TC_CANDIDATES_H

#include "base/json.h"

/*
 * Returns the programs that a candidate's first check and its setup look up on PATH.  Commands
 * that the user wrote can start with any shell syntax, so a gate that was given is not read, and
 * the caller passes `with_setup` only if the setup was discovered.
 */
json_t *candidate_programs(const json_t *candidate, bool with_setup);
/*
 * Whether a check that opens this tracked file may be testing it.  Documents count only in a tree
 * with no source, where they are the work.
 */
bool may_be_tested(const char *path, bool tree_has_source);
/* Appends a line for a person to the answer's `notes`, with its secrets masked. */
void add_gate_note(json_t *answer, const char *line);

/*
 * Predicts the choice before anything has run.  To a proposal with `candidates` it adds `notes`
 * and, as `likely`, the first candidate that needs none of the request's `absent` programs.
 */
void candidates_foresee(json_t *answer, const json_t *request);
/*
 * Judges the candidate that has just been tried, given the settled gate in `answer`.  If that
 * candidate will not do, the status becomes a no.  The answer then has `again` with the gate and
 * setup of the next candidate or, if none is left, the reason why the first one could not run.
 */
void candidates_choose(json_t *answer, const json_t *request, struct status *);

#endif
