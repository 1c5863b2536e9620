/*
 * A person's own instruction files, such as CLAUDE.local.md, which lie in the checkout and
 * which git ignores.  A working seat has copies for the length of its call.  No proof and no
 * reviewer has them.
 */
#ifndef TC_JOB_PERSONAL_H
#define TC_JOB_PERSONAL_H

#include "verb/job/job.h"

bool personal_files_lend(const struct job *, const struct workspace *, struct status *);
/* One that the agent has changed stays, as any ignored file that it wrote does. */
bool personal_files_take_back(const struct workspace *, struct status *);

#endif
