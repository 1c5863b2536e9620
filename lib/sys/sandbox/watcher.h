/* Seeing the writes that a command tries, whether or not it owns up to them. */
#ifndef TC_WATCHER_H
#define TC_WATCHER_H

#include "sys/child.h"

struct watcher {
	struct observer observer;
	const char *root; /* a real path, lent */
	json_t *attempts; /* path below the root: true.  A folder's ends in a slash. */
	bool was_blind;   /* some call could not be read */
};

void watcher_init(struct watcher *, const char *root);
void watcher_release(struct watcher *);
/* Whether a listener can be had here: a process may have only one over it. */
bool watcher_works(void);

#endif
