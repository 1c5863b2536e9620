/* Decisions in the journal: writing one down (--record), and working it out again (--replay). */
#ifndef TC_RECORD_H
#define TC_RECORD_H

#include "filter/filter.h"

/* If it appends a park.parked with the decision, the answer gains that event as `parked`. */
bool record_decision(const struct call *, const json_t *request, json_t *answer, struct status *);
/* Prints a line for each of this program's decisions, and returns the exit code. */
int replay_decisions(struct call *);

#endif
