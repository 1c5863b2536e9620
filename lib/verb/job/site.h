/*
 * A run's site is the JSON object that every job of the run is given.  It says where jobs are done,
 * which commands they run, and which paths a proof may not see.  The caller owns every result.
 */
#ifndef TC_SITE_H
#define TC_SITE_H

#include "filter/filter.h"

#define SITE_PRINTS \
	"runId repo gitDir state workspaces boundary gate setup repair copy writable globalIgnore " \
	"hide inSight proofHash workers sendCopies"

extern const struct field site_fields[], site_request_fields[];

/* `tc-park site`: builds the site from the run's settings and the state of the checkout. */
json_t *site_describe(const struct call *, const json_t *request, struct status *);
/* `tc-park drain`: removes the workspaces that no task holds. */
json_t *site_drain(const struct call *, const json_t *request, struct status *);
/*
 * Returns the folder that holds this user's workspaces, and creates it if necessary.  Fails if
 * anyone else has access to it.
 */
char *site_private_folder(struct status *);
/* Returns a hash that changes whenever one of the checkout's `copy` files does. */
char *site_copies_hash(const json_t *site);

#endif
