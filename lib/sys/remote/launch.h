/*
 * Starts a trusted program outside the sandbox: a launcher such as ssh, git, or one of our own
 * filters.  The program gets our environment, and only the three descriptors that it is given.
 * Those descriptors remain the caller's to close.
 */
#ifndef TC_LAUNCH_H
#define TC_LAUNCH_H

#include <sys/types.h>

#include "sys/git.h"

enum launching {
	DIES_WITH_US,
	IN_OWN_GROUP, /* it may outlive us, as a shared ssh connection has to */
};

/* `stdio` becomes the program's descriptors 0 to 2.  Returns its process id, or -1. */
pid_t launch(const char *const *words, const int stdio[3], enum launching, struct status *);
/*
 * Runs a program with the given standard input and output, and waits for it.  `output` may be -1.
 * An exit code above `worst` is a failure, whose message is the first line of standard error.
 */
bool launch_between(const char *const *words, int input, int output, int worst, struct status *);
/* Forwards a later SIGTERM to that process group before we die of it.  A pid of 0 cancels this. */
void launch_end_with_us(pid_t);
/* Ends and reaps a program launched IN_OWN_GROUP, ends its group, and returns its exit code. */
int launch_end_group(pid_t);

#endif
