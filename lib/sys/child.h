/*
 * Running a command that is not trusted.  It has a deadline, a session of its own and no
 * descriptor, signal mask or standard input of ours.  Its output is bounded.  When
 * child_run() returns, or we are killed, nothing that it started is left.
 */
#ifndef TC_CHILD_H
#define TC_CHILD_H

#include "sys/sandbox/boundary.h"

/* A look over the child's shoulder, so that only those who watch link what it takes. */
struct observer {
	int (*attach)(void); /* in the child: a descriptor for `serve`, or -1 */
	void (*serve)(struct observer *, int fd);
	bool attached; /* set by child_run() */
};

/* Everything is lent. */
struct child {
	const json_t *argv; /* an array of strings; the first is looked for on its own PATH */
	const json_t *env;  /* an object of strings: all that it gets */
	const char *cwd;
	const struct buf *input; /* NULL for none */
	const char *stdout_file; /* NULL for our standard error */
	const char *stderr_file; /* the same pointer, to merge the two */
	double timeout;          /* real seconds until TERM */
	double grace;            /* and from then until KILL */
	const struct boundary *boundary;
	struct observer *observer; /* or NULL */
};

struct child_result {
	int exit_code; /* as a shell gives it: 126 or 127 if it could not start, 128 + a signal */
	bool timed_out;
	double seconds;
};

/* Fails only if the system does. */
bool child_run(const struct child *, struct child_result *, struct status *);

#endif
