/* Printing an answer: as JSON, one field of it (-r), or assignments for a shell (--sh). */
#ifndef TC_OUTPUT_H
#define TC_OUTPUT_H

#include "filter/filter.h"

/* Any shape of answer that filter.h allows.  Write errors show when the output is flushed. */
void print_answer(const struct call *, const json_t *request, const json_t *answer);
/* What stands in the output in place of a failed request, which may be NULL. */
void print_error(const struct call *, const json_t *request, const char *message);
bool flush_output(struct status *);

#endif
