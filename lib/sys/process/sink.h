/*
 * Where a child's output goes.  A file gets the start as it comes and the end at the close,
 * with a line between that says how much was left out; so a flood costs no more than
 * SINK_LIMIT of disk or of memory.
 */
#ifndef TC_SINK_H
#define TC_SINK_H

#include "base/memory.h"

#define SINK_LIMIT ((size_t)8 << 20)

/* Starts as { -1, -1 }. */
struct sink {
	int source; /* the pipe; -1 once it has ended */
	int fd;
	const char *path;
	bool is_terminal;
	size_t total, left_out;
	struct buf tail;
	int error;
};

/* Returns the end of the pipe for the child to write, or -1.  A NULL path is standard error. */
int sink_open(struct sink *, const char *path, struct status *);
/* Takes what is in the pipe now, up to a bound; returns whether there was any. */
bool sink_pump(struct sink *);
/* Drains the pipe and releases everything.  Fails if any write did. */
bool sink_close(struct sink *, struct status *);

#endif
