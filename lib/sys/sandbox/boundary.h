/*
 * The boundary is the sandbox around agents and checks.  A command inside it may use the network
 * and read everything that is not hidden, but can write only where a rule allows.  Bubblewrap or
 * Landlock enforces it, and the command has no capabilities.
 *
 * The rule that applies to a path is that of its nearest ancestor, counting the path itself.  If
 * one path is named as both writable and protected, it is protected.  A boundary owns its members.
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
	char *scratch;  /* a private writable folder, which boundary_close() removes */
	char *tmp;      /* the command's TMPDIR, inside `scratch` */
	json_t *rules;  /* maps each real path to whether it is writable */
	json_t *hidden; /* the set of those paths that cannot be read either */
};

/* Finds the first kind that works here, or BOUNDARY_NONE.  TC_SANDBOX limits the search to one. */
bool boundary_detect(enum boundary_kind *, struct status *);
const char *boundary_name(enum boundary_kind);

/*
 * Prepares a boundary around `cwd`, which is a real path.  `writable` and the request's `protect`
 * and `hide` are arrays of paths.  In the first two, ~/ stands for the home folder.  A writable
 * path that ends in / is created if it is missing.  The request's `boundary` may name a kind that
 * is known to work, which saves detecting one.  Call boundary_close() even after a failure.
 */
bool boundary_open(struct boundary *, const char *cwd, bool read_only, const json_t *writable,
    const json_t *request, struct status *);
void boundary_close(struct boundary *);

/* After fork(), the child calls boundary_enter() and then executes boundary_command()'s result. */
bool boundary_enter(const struct boundary *);
json_t *boundary_command(const struct boundary *, const char *cwd, const json_t *argv);

#endif
