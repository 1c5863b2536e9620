/*
 * What a report says of a run beyond how its tasks stand, for the terminal and for Markdown alike.
 * A note is {label, text, ink}, and may have `local`.  The label is in our words.  The text may
 * be anyone's.  A local note means nothing away from this machine.
 */
#ifndef TC_NOTES_H
#define TC_NOTES_H

#include "view/report.h"

/* What went wrong outside any task: a failed step of the run's, or a provider that is down. */
json_t *notes_of_trouble(const struct overview *, const struct run_view *);
/* The landed tasks that draw no attention, by their proof.  Each list has at most `most` names. */
json_t *notes_of_proofs(const struct subject *subjects, size_t most);
/* What a green result does not vouch for, and what else befell the run. */
json_t *notes_of_caveats(const struct run_view *);

#endif
