/* What holds for a whole run and bears on each of its tasks.  It keeps a reference to its events.
 */
#ifndef TC_RUN_FACTS_H
#define TC_RUN_FACTS_H

#include "base/json.h"

struct run_facts {
	json_t *session; /* the last run.started, or NULL */
	json_t *faults;  /* provider: why it is at fault, in this session */
	json_t *parks;   /* provider: the park.parked that it waits out */
	json_t *landed;  /* task: true */
	double cost;
};

void run_facts_init(struct run_facts *);
/* Takes in the run's next event, whichever task it is of. */
void run_facts_add(struct run_facts *, const json_t *event);
void run_facts_release(struct run_facts *);

#endif
