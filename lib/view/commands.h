/* Shell commands for the reader, which the caller frees; NULL where there is none to give. */
#ifndef TC_COMMANDS_H
#define TC_COMMANDS_H

#include "view/report.h"

char *command_for_task(const struct subject *, const char *action);
char *command_to_resume(const struct overview *, const struct run_view *);
/* A fast-forward, or the rebase or the proof that has to come before one. */
char *command_to_land(const struct overview *, const struct run_view *);
/* The words that go before that command.  They are not to be freed. */
const char *purpose_of_landing(const struct overview *, const struct run_view *);
/* The one that moves an unfinished task on. */
char *command_for_next(const struct subject *);

#endif
