/*
 * The survey: all that the ecosystems' clues and conditions find in a repository, and
 * nothing else of it.  It is small, and is what a recorded decision keeps.
 *
 *	{"node": {"files": 120, "found": {"package.json": {"file": "package.json"},
 *	    "{manager}": {"file": "package.json", "value": "pnpm"}}}}
 *
 * Where the top is no project with tests and a subfolder is, `inner` is its {folder, survey}.
 */
#ifndef TC_EVIDENCE_H
#define TC_EVIDENCE_H

#include "base/json.h"

struct tree {
	/* Each path as a key, the shallowest first. */
	const json_t *paths;
	/* Adds a file's bytes, or nothing if it cannot be read. */
	void (*read)(const struct tree *, const char *path, struct buf *);
	const char *root;
};

json_t *evidence_survey(const struct tree *);

/* Whether a condition holds.  `source` is lent the finding behind its first term, or NULL. */
bool evidence_holds(const json_t *found, const char *condition, const json_t **source);

#endif
