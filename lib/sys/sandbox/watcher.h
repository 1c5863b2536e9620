/*
 * An observer that records the writes that a command attempts below one folder.  It also sees
 * attempts that the boundary refuses and that the command does not report.  The struct owns its set
 * of attempts.
 */
#ifndef TC_WATCHER_H
#define TC_WATCHER_H

#include "sys/child.h"

struct watcher {
	struct observer observer;
	const char *root; /* a real path, borrowed */
	json_t *attempts; /* a set of paths relative to `root`; a new folder ends in a slash */
	bool was_blind;   /* set if a system call could not be recorded */
};

void watcher_init(struct watcher *, const char *root);
void watcher_release(struct watcher *);
/* Whether a listener can be attached.  It cannot if this process already runs under one. */
bool watcher_works(void);

#endif
