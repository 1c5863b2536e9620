/* A run's site: where its jobs are done, what they run, and what a proof may not see. */
#ifndef TC_SITE_H
#define TC_SITE_H

#include "filter/filter.h"

#define SITE_PRINTS \
	"runId repo gitDir state workspaces boundary gate setup repair copy writable globalIgnore " \
	"hide inSight proofHash workers sendCopies"

extern const struct field site_fields[], site_request_fields[];

json_t *site_describe(const struct call *, const json_t *request, struct status *);
/* Removes the workspaces that no task holds. */
json_t *site_drain(const struct call *, const json_t *request, struct status *);
/* The folder of this user's alone, in which workspaces are kept.  The caller frees it. */
char *site_private_folder(struct status *);
/* A hash of the state of the files that are copied from the checkout, which the caller frees. */
char *site_copies_hash(const json_t *site);

#endif
