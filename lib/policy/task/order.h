/* The answer of `tc-ledger next`: a step, with all that it takes to carry it out and journal it. */
#ifndef TC_ORDER_H
#define TC_ORDER_H

#include "policy/task/situation.h"

#define ORDER_PRINTS \
	"step reason phase serial baseHead baseTree taskHead restore seat taskClass hop rung " \
	"binding attempt attempts history costSpent parkCount resumed failure logFile " \
	"coderBinding authors unhealthyBindings provider resetAt waitSeconds hasForeign only " \
	"targets allowFewerTests repaired review ontoHead movedTree candidate status result " \
	"events receipt parked"

struct transition {
	bool (*holds)(const struct situation *); /* NULL always does */
	const char *step;
	const char *phase; /* NULL for that of the step before */
	const char *reason;
};

json_t *order_for(struct situation *, const struct transition *);

#endif
