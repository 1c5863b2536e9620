/* Running a command of our own, such as a shell script, so that all it starts dies with us. */
#ifndef TC_TETHER_H
#define TC_TETHER_H

#include "base/status.h"

/*
 * The command keeps our descriptors and process group, and gets a TMPDIR that is removed after
 * it.  It and its descendants are killed when it ends, when our parent dies, and on TERM or HUP.
 * The status's code is its own, or 128 + that signal.
 */
bool tether_run(char **argv, struct status *);

#endif
