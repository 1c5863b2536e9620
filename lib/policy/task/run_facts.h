/*
 * Facts about a whole run that bear on each of its tasks, collected from the journal's
 * events.  The struct holds its own references, which run_facts_release() drops.
 */
#ifndef TC_RUN_FACTS_H
#define TC_RUN_FACTS_H

#include "policy/task/providers.h"

struct run_facts {
	json_t *session; /* the last run.started event, or NULL */
	json_t *seats;   /* the seats as the last run.started or replan gave them, or NULL */
	json_t *landed;  /* maps the id of each landed task to {account} */
	json_t *flakes;  /* knownFlaky, companyFailures and oneAtATime, for the next proof */
	struct providers providers;
	double cost;
};

void run_facts_init(struct run_facts *);
/* Updates the facts from the run's next event, whichever task that event belongs to. */
void run_facts_add(struct run_facts *, const json_t *event);
void run_facts_release(struct run_facts *);

#endif
