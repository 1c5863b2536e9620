/*
 * The boundary: a command may reach the network and read all that is not hidden from it, but can
 * write only where it was allowed to.  Bubblewrap or Landlock enforces it, with no capability left.
 * Of the rules for a path and the folders above it the nearest counts, and on a tie the refusal.
 */
#ifndef TC_BOUNDARY_H
#define TC_BOUNDARY_H

#include "base/json.h"

enum boundary_kind {
	BOUNDARY_NONE,
	BOUNDARY_BWRAP,
	BOUNDARY_LANDLOCK,
};

/* { 0 } is no boundary at all. */
struct boundary {
	enum boundary_kind kind;
	char *scratch;  /* private, writable, and gone with the boundary */
	char *tmp;      /* the TMPDIR in it */
	json_t *rules;  /* real path: whether it is writable */
	json_t *hidden; /* those of the rules that refuse reading as well */
};

/* The one that TC_SANDBOX names, else the first that works here, else none. */
bool boundary_detect(enum boundary_kind *, struct status *);
const char *boundary_name(enum boundary_kind);

/*
 * Around `cwd`, a real path.  `writable` and the request's `protect` and `hide` are arrays of
 * paths, where
 * ~/ is the home folder; a writable one that ends in / is made if it is missing.  The request's
 * `boundary` names one that is known to work, which saves trying it.  Close it either way.
 */
bool boundary_open(struct boundary *, const char *cwd, bool read_only, const json_t *writable,
    const json_t *request, struct status *);
void boundary_close(struct boundary *);

/* For the child, after fork(): it enters, and then executes this in place of `argv`. */
bool boundary_enter(const struct boundary *);
json_t *boundary_command(const struct boundary *, const char *cwd, const json_t *argv);

#endif
