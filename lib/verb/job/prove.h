/*
 * A proof gives the verdict that a fresh clone would give.  Setup and then every check run on one
 * tree, in a workspace that no agent has written to, and with the user's checkout hidden.
 */
#ifndef TC_PROVE_H
#define TC_PROVE_H

#include "filter/filter.h"

#define PROVE_PRINTS "green boundary checks setupRan checkoutPath oneAtATime bytesSent"

extern const struct field prove_fields[];

/*
 * Returns a new answer, and also writes the checks' results to the file `checks` in the job's
 * folder.  The status is EXIT_NO if setup or a check failed.
 */
json_t *prove(const struct call *, const json_t *request, struct status *);

#endif
