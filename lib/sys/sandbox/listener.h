/*
 * A listener for seccomp_unotify(2).  It is notified of a command's system calls and lets each of
 * them continue.  It only observes, and the boundary does the refusing.  The command is blocked
 * from listener_receive() until listener_release().  The kernel allows a process only one listener.
 */
#ifndef TC_LISTENER_H
#define TC_LISTENER_H

#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/types.h>

#include "base/memory.h"

/* This stands for the index of an argument that a system call does not have. */
#define NO_ARGUMENT (-1)

/* One system call that the command made. */
struct heard {
	struct seccomp_notif call;
	bool was_blind; /* set if an argument could not be read */
};

/* Returns a filter that allows all but io_uring, to which the caller adds SCMP_ACT_NOTIFY rules. */
scmp_filter_ctx listener_filter(void);
/* Loads the filter in the child.  Returns the descriptor to listen on, or -1. */
int listener_attach(scmp_filter_ctx);

bool listener_receive(int fd, struct heard *);
/* Lets the system call continue. */
void listener_release(int fd, const struct heard *);

/* Copies the command's memory at the address in the argument with that index. */
bool listener_peek(struct heard *, int argument, void *into, size_t size);
/*
 * Takes the indexes of a directory descriptor and a path among the arguments.  Returns a path by
 * which this process can reach the same file, which the caller frees, or NULL.
 */
char *listener_path(struct heard *, int folder_argument, int path_argument);

#endif
