/*
 * Decides what a run does next, for `tc-ledger schedule`.  policy/task decides which step each
 * task needs.  This module shares out the slots, runs the merge queue and ends the run.
 *
 * The answer is an array of acts, which tc-ledger(1) lists.  It depends only on the events
 * that the run was given and on the requests since run_init(), so it can be replayed.
 */
#ifndef TC_SCHEDULE_H
#define TC_SCHEDULE_H

#include "policy/run/run.h"

#define SCHEDULE_PRINTS \
	"act name line folder runId taskId paths sharedPaths check allowMarkers baseProof ontoTree " \
	"speculative proofId proofFolder proofHash parentProof known notProven pool number " \
	"waiting joined left exitCode lastCommit worker workerWait lostFile loss " STEP_REQUEST_PRINTS

json_t *schedule_decide(struct run *, const json_t *request, struct status *);

#endif
