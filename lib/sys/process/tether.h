/*
 * Runs a trusted command, such as tc-run's own script, so that nothing it starts outlives this
 * process.  The call makes this process a subreaper and leaves SIGCHLD, SIGTERM and SIGHUP blocked,
 * so the program should exit afterwards.
 */
#ifndef TC_TETHER_H
#define TC_TETHER_H

#include "base/status.h"

/*
 * The command inherits our descriptors and process group, and gets a TMPDIR that is removed
 * afterwards.  It and its descendants are killed when it exits, when our parent dies, and on
 * SIGTERM or SIGHUP.  The status's code is the command's exit code, or 128 + N after signal N.
 */
bool tether_run(char **argv, struct status *);

#endif
