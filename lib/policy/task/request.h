/*
 * Builds the answer of `tc-ledger next`, which is called a step's request.  It names the step
 * and holds everything that is needed to take the step and to journal it.  Arguments are
 * borrowed, and the caller owns every result.
 */
#ifndef TC_STEP_REQUEST_H
#define TC_STEP_REQUEST_H

#include "policy/task/situation.h"
#include "policy/task/step.h"

#define STEP_REQUEST_PRINTS \
	"step reason phase serial baseHead baseTree taskHead restore seat taskClass hop rung " \
	"binding attempt attempts history costSpent parkCount resumed failure logFile " \
	"coderBinding authors unhealthyBindings provider resetAt waitSeconds hasForeign foreignPaths only " \
	"targets allowFewerTests repaired cold review ontoHead movedTree candidate status result " \
	"events receipt parked evidence protectTests requireTest evidenceFolder knownFlaky " \
	"companyFailures oneAtATime proof provenBy attention claim subject account accounts hint " \
	"sessionId maxCost earlierFolder"

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of the columns. */
struct transition {
	bool (*holds)(const struct situation *); /* NULL means always */
	enum step step;
	const char *phase; /* NULL keeps the previous step's phase */
	const char *reason;
	bool in_queue; /* in a run, the merge queue chooses this step and the later ones */
};

json_t *step_request(struct situation *, const struct transition *);

/* The functions below are for the rules in the step_*.c files. */
json_t *task_result(const struct situation *, const char *status, const json_t *reason);
/* Adds what tc-seat needs, besides the seat and the hop, to find the binding. */
void put_seating(const struct task_state *, enum seat, json_t *request);
/* Adds the task's requirements for its tests, and what the run knows about flaky tests. */
void put_rules_for_tests(const struct task_state *, json_t *request);
/* Adds everything that the task's commit message and its landing receipt report. */
void describe_landing(const struct task_state *, json_t *to);
/* Appends ":DETAIL" to the request's `reason`.  It does nothing if `detail` is NULL. */
void add_reason_detail(json_t *request, const char *detail);

#endif
