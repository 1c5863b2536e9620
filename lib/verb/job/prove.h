/*
 * A proof: the verdict that a fresh clone would give.  Setup and then every check run on one tree,
 * in a workspace that no agent has written, and with the checkout out of sight.
 */
#ifndef TC_PROVE_H
#define TC_PROVE_H

#include "filter/filter.h"

#define PROVE_PRINTS "green boundary checks setupRan checkoutPath oneAtATime bytesSent"

extern const struct field prove_fields[];

/* The results are also left in the job's folder as `checks`.  The status is EXIT_NO if it is red.
 */
json_t *prove(const struct call *, const json_t *request, struct status *);

#endif
