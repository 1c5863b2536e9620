/* What holds for a whole run and bears on each of its tasks.  It keeps references to events. */
#ifndef TC_RUN_FACTS_H
#define TC_RUN_FACTS_H

#include "policy/task/providers.h"

struct run_facts {
	json_t *session; /* the last run.started, or NULL */
	json_t *seats;   /* as the session, or its last plan, has them; or NULL */
	json_t *landed;  /* task: the receipt that landed it, with its account alone */
	json_t *flakes;  /* knownFlaky, companyFailures and oneAtATime, for the next proof */
	struct providers providers;
	double cost;
};

void run_facts_init(struct run_facts *);
/* Takes in the run's next event, whichever task it is of. */
void run_facts_add(struct run_facts *, const json_t *event);
void run_facts_release(struct run_facts *);

#endif
