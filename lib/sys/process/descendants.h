/*
 * Ending all that a process started.  The caller has made itself a subreaper, so an orphan
 * becomes its child, whatever group or session that has moved to.
 */
#ifndef TC_DESCENDANTS_H
#define TC_DESCENDANTS_H

#include <stdbool.h>
#include <sys/types.h>

/* Turns a status from waitpid() into an exit code as a shell does: 128 + N for signal N. */
int exit_code_of(int wait_status);

/* Signals every descendant but `spared`, which may be 0. */
void descendants_signal(int signal, pid_t spared);
/* Kills and reaps them all, parents first, so that none outlives a child to report its death. */
void descendants_kill(void);
/* Reaps the dead, noting the exit code of `child` if it is one.  Returns whether any is alive. */
bool descendants_reap(pid_t child, int *exit_code);

#endif
