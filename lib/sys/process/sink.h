/*
 * Copies a child's output from a pipe to a file, with a limit on its size.  The start of the output
 * is written as it arrives.  The end is held in memory and written by sink_close(), after a line
 * that says how much was left out.  Any amount of output thus costs about SINK_LIMIT of disk or
 * memory at most.  The sink owns its descriptors and borrows the path.
 */
#ifndef TC_SINK_H
#define TC_SINK_H

#include "base/memory.h"

#define SINK_LIMIT ((size_t)8 << 20)

/* Initialise with { -1, -1 }. */
struct sink {
	int source; /* the read end of the pipe, or -1 after end of file */
	int fd;
	const char *path;
	bool is_terminal;
	size_t total, left_out;
	struct buf tail;
	int error;
};

/* Returns the pipe's write end, which the caller closes, or -1.  A NULL path is standard error. */
int sink_open(struct sink *, const char *path, struct status *);
/* Reads one chunk from the pipe without blocking, and returns whether there was any data. */
bool sink_pump(struct sink *);
/* Drains the pipe and releases everything.  Fails if any write did. */
bool sink_close(struct sink *, struct status *);

#endif
