/*
 * The notes that a report adds to the states of its tasks, both on a terminal and in Markdown.
 * Each function returns a new array of {label, text, ink}.  The label is trustcore's own wording,
 * while the text is untrusted.  A note that has `local` is meaningful only on this machine, and is
 * left out of a published report.
 */
#ifndef TC_NOTES_H
#define TC_NOTES_H

#include "view/report.h"

/* Notes the failures outside any task: a failed step of the run, or a provider that is down. */
json_t *notes_of_trouble(const struct overview *, const struct run_view *);
/*
 * Groups the landed tasks that need no reading by their kind of proof.  Each note names at most
 * `most` tasks.
 */
json_t *notes_of_proofs(const struct subject *subjects, size_t most);
/* Notes what a green result does not guarantee, and other things that happened during the run. */
json_t *notes_of_caveats(const struct run_view *);

#endif
