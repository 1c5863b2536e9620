/*
 * A seccomp listener: it is shown a command's system calls, and lets each go on.  To stop one is
 * the boundary's job.  A process may have only one listener over it.
 */
#ifndef TC_LISTENER_H
#define TC_LISTENER_H

#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/types.h>

#include "base/memory.h"

/* In place of the number of an argument that a call does not have. */
#define NO_ARGUMENT (-1)

/* One call of the command's. */
struct heard {
	struct seccomp_notif call;
	bool was_blind; /* set if some of it could not be read */
};

/* A filter that allows everything, for the caller to add SCMP_ACT_NOTIFY rules to. */
scmp_filter_ctx listener_filter(void);
/* In the child.  Returns the descriptor to listen on, or -1. */
int listener_attach(scmp_filter_ctx);

bool listener_receive(int fd, struct heard *);
/* Lets the call go on. */
void listener_release(int fd, const struct heard *);

/* Copies what the numbered argument points at. */
bool listener_peek(struct heard *, int argument, void *into, size_t size);
/*
 * The path that a folder's descriptor and a string among the arguments name, as we have to spell
 * it to reach the same file; or NULL.  The caller frees it.
 */
char *listener_path(struct heard *, int folder_argument, int path_argument);

#endif
