/* The answer of `tc-ledger next`: a step, with all that it takes to carry it out and journal it. */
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

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it is in the order of a table's row. */
struct transition {
	bool (*holds)(const struct situation *); /* NULL always does */
	enum step step;
	const char *phase; /* NULL for that of the step before */
	const char *reason;
	bool in_queue; /* in a run, the merge queue decides from here on */
};

json_t *step_request(struct situation *, const struct transition *);

/* For the steps' own rules. */
json_t *task_result(const struct situation *, const char *status, const json_t *reason);
/* What tc-seat needs, beside the seat and the hop, to find the binding. */
void put_seating(const struct task_state *, enum seat, json_t *request);
/* What the task asks of its tests, and what the run knows of their flakes. */
void put_rules_for_tests(const struct task_state *, json_t *request);
/* All that a task's commit, and the receipt that lands it, say of the task. */
void describe_landing(const struct task_state *, json_t *to);
/* A reason is the table's word, and after a colon what it came down to.  `detail` may be NULL. */
void add_reason_detail(json_t *request, const char *detail);

#endif
