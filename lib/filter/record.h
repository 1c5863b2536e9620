/* Decisions in the journal: writing one down (--record), and working it out again (--replay). */
#ifndef TC_RECORD_H
#define TC_RECORD_H

#include "filter/filter.h"

/*
 * With `append` in the request, the `events` of the answer, or of each of its items, are
 * written with the decision.  Whichever holds a park.parked gains it, as stored, as `parked`.
 */
bool record_decision(const struct call *, const json_t *request, json_t *answer, struct status *);
/*
 * Prints a line for each of this program's decisions, and returns the exit code.  One with no
 * `rules`, or lower than its verb's, is compared on the members that it recorded.
 */
int replay_decisions(struct call *);

#endif
