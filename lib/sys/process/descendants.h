/*
 * Signals and reaps every process that descends from this one.  The caller must have made itself a
 * subreaper (see prctl(2)), so that an orphan becomes its child, whichever process group or session
 * the orphan has moved to.
 */
#ifndef TC_DESCENDANTS_H
#define TC_DESCENDANTS_H

#include <stdbool.h>
#include <sys/types.h>

/* Turns a status from waitpid() into an exit code as a shell does: 128 + N for signal N. */
int exit_code_of(int wait_status);

/* Signals every descendant but `spared`, which may be 0. */
void descendants_signal(int signal, pid_t spared);
/* Kills and reaps every descendant.  Parents die first, so that none reports a child's death. */
void descendants_kill(void);
/*
 * Reaps the children that have exited, and stores the exit code of `child` if it is among them.
 * Returns whether any child is still alive.
 */
bool descendants_reap(pid_t child, int *exit_code);

#endif
