/*
 * Prints an answer as JSON, as selected fields (-r), or as shell assignments (--sh).  Output is
 * buffered, so a write error is reported only by flush_output().  Arguments are borrowed.
 */
#ifndef TC_OUTPUT_H
#define TC_OUTPUT_H

#include "filter/filter.h"

/* Accepts every kind of answer that filter.h describes. */
void print_answer(const struct call *, const json_t *request, const json_t *answer);
/* Prints {error} in place of the answer to a failed request.  `request` may be NULL. */
void print_error(const struct call *, const json_t *request, const char *message);
bool flush_output(struct status *);

#endif
