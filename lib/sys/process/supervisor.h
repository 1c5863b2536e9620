/*
 * The process between us and a child.  It keeps the deadline, and outlives a SIGKILL of ours
 * just long enough to end all that the child started.  Both ends of `line` are one socket:
 * over it come the observer's descriptor, if there is one, and last the result.
 */
#ifndef TC_SUPERVISOR_H
#define TC_SUPERVISOR_H

#include "sys/child.h"

/* Call it after fork().  `stdio` becomes the child's descriptors 0 to 2. */
_Noreturn void supervisor_main(const struct child *, const int stdio[3], int line);
/* Takes one message.  Returns the descriptor in it, or else -1 and fills in the result. */
int supervisor_receive(int line, struct child_result *);

#endif
