/*
 * The supervisor is a process between child_run() and the child.  It enforces the deadline.  If its
 * parent is killed, even by SIGKILL, it kills all of the child's descendants and then exits.
 *
 * `line` is one end of a socket pair that joins the supervisor to its parent.  It carries the
 * observer's descriptor, if there is an observer, and then the result.
 */
#ifndef TC_SUPERVISOR_H
#define TC_SUPERVISOR_H

#include "sys/child.h"

/* Call it after fork().  `stdio` becomes the child's descriptors 0 to 2. */
_Noreturn void supervisor_main(const struct child *, const int stdio[3], int line);
/*
 * Receives one message.  Returns the descriptor that it carries, or -1 after filling in the result.
 */
int supervisor_receive(int line, struct child_result *);

#endif
