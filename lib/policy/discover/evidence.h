/*
 * The survey holds what the ecosystems' clues and conditions find in a repository, and nothing
 * else.  It is small enough for a recorded decision to keep.
 *
 *	{"node": {"files": 120, "found": {"package.json": {"file": "package.json"},
 *	    "{manager}": {"file": "package.json", "value": "pnpm"}}}}
 *
 * If the top folder holds no tested project but a subfolder does, the member `inner` is that
 * subfolder's {folder, survey}.
 */
#ifndef TC_EVIDENCE_H
#define TC_EVIDENCE_H

#include "base/json.h"

struct tree {
	/* The keys of this object are the paths, with the shallowest first. */
	const json_t *paths;
	/* Adds a file's bytes, or nothing if it cannot be read. */
	void (*read)(const struct tree *, const char *path, struct buf *);
	const char *root;
};

json_t *evidence_survey(const struct tree *);

/*
 * Whether a condition holds.  `source` borrows the finding that satisfied its first term, or is
 * NULL.
 */
bool evidence_holds(const json_t *found, const char *condition, const json_t **source);

#endif
