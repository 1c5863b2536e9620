/*
 * An observer that records what a command depends on in the folder `root`.  It records each path
 * that the command looks up there, whether or not the path exists and through any links, and each
 * folder that the command lists.  It also counts the files that the command opens or executes in
 * `opened_root`, which may be the same folder.  The struct owns its three sets.
 */
#ifndef TC_LOOKUPS_H
#define TC_LOOKUPS_H

#include "sys/child.h"

struct lookups {
	struct observer observer;
	const char *root, *opened_root; /* real paths, borrowed */
	json_t *paths;                  /* the set of paths looked up, relative to `root` */
	json_t *listed;                 /* the set of folders listed; `root` itself is "." */
	json_t *opened;                 /* maps paths relative to `opened_root` to counts */
	bool was_blind;                 /* set if a system call could not be recorded */
};

/* If `root` is NULL, only opens and executions are observed, which slows the command less. */
void lookups_init(struct lookups *, const char *root, const char *opened_root);
void lookups_release(struct lookups *);
/* Whether the sets are complete: the listener was attached and missed no system call. */
bool lookups_are_whole(const struct lookups *);

#endif
