/*
 * The shell commands that the views suggest.  Each command_ function returns a quoted command line,
 * which the caller frees, or NULL if no command applies.
 */
#ifndef TC_COMMANDS_H
#define TC_COMMANDS_H

#include "view/report.h"

char *command_for_task(const struct subject *, const char *action);
char *command_to_resume(const struct overview *, const struct run_view *);
/* Returns the fast-forward merge, or the rebase or the new proof that has to come first. */
char *command_to_land(const struct overview *, const struct run_view *);
/* Returns the static label that introduces the command of command_to_land(). */
const char *purpose_of_landing(const struct overview *, const struct run_view *);
/* Returns the command that lets an unfinished task continue. */
char *command_for_next(const struct subject *);

#endif
