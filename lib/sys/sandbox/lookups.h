/*
 * Seeing what a command depends on in one folder: each path that it looks up there, present or
 * absent and through whatever links, and each folder that it lists.  And seeing which files it
 * opens or executes, in that folder or another.
 */
#ifndef TC_LOOKUPS_H
#define TC_LOOKUPS_H

#include "sys/child.h"

struct lookups {
	struct observer observer;
	const char *root, *opened_root; /* real paths, lent */
	json_t *paths;                  /* path below the root: true */
	json_t *listed;                 /* the same for folders; the root itself is "." */
	json_t *opened;                 /* path below `opened_root`: how often */
	bool was_blind;                 /* some call could not be read */
};

/* With no `root` only what is opened is seen, which slows a command less. */
void lookups_init(struct lookups *, const char *root, const char *opened_root);
void lookups_release(struct lookups *);
/* Whether the sets hold all that the command did. */
bool lookups_are_whole(const struct lookups *);

#endif
