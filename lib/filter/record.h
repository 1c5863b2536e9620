/*
 * Records a decision in the journal (--record), and makes recorded decisions again (--replay).
 * Secrets are masked before anything is written.  A request or an answer that is too long for a
 * journal line is stored in the folder JOURNAL.bulk, and the event refers to it by its hash.
 */
#ifndef TC_RECORD_H
#define TC_RECORD_H

#include "filter/filter.h"

/*
 * Appends the decision.  If the request has `append`, the `events` of the answer, or of each item
 * of the answer, are appended in the same write.  An answer or item whose events include a
 * park.parked then gains the member `parked`, which is that event as it was stored.
 */
bool record_decision(const struct call *, const json_t *request, json_t *answer, struct status *);
/*
 * Prints a line for each of this program's decisions, and returns the exit code.  A decision that
 * was recorded with no `rules`, or with an older version, is compared only on the members that its
 * answer had.
 */
int replay_decisions(struct call *);

#endif
