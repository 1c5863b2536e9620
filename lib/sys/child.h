/*
 * Runs an untrusted command.  The child has a deadline and a session of its own.  It inherits no
 * file descriptor, signal mask or standard input from the caller, and its output is limited in
 * size.  None of its descendants survives when child_run() returns or the caller is killed.
 */
#ifndef TC_CHILD_H
#define TC_CHILD_H

#include "sys/sandbox/boundary.h"

/*
 * Hooks for watching the child's system calls.  They are function pointers so that only the
 * programs that watch have to link with libseccomp.
 */
struct observer {
	int (*attach)(void); /* called in the child; returns a descriptor for `serve`, or -1 */
	void (*serve)(struct observer *, int fd);
	bool attached; /* set by child_run() */
};

/* Every member is borrowed. */
struct child {
	const json_t *argv; /* an array of strings; the program is found on the child's PATH */
	const json_t *env;  /* an object of strings: the child's whole environment */
	const char *cwd;
	const struct buf *input; /* NULL for none */
	const char *stdout_file; /* NULL for our standard error */
	const char *stderr_file; /* the same pointer as stdout_file merges the two streams */
	double timeout;          /* real seconds until SIGTERM */
	double grace;            /* seconds from SIGTERM until SIGKILL */
	const struct boundary *boundary;
	struct observer *observer; /* or NULL */
};

struct child_result {
	int exit_code; /* as in a shell: 126 or 127 if it could not start, 128 + N for signal N */
	bool timed_out;
	double seconds;
};

/* Returns false only for a system error.  A command that fails is reported in the result. */
bool child_run(const struct child *, struct child_result *, struct status *);

#endif
