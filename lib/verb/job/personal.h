/*
 * The user's personal instruction files, such as CLAUDE.local.md, which are in the checkout but are
 * ignored by git.  An agent that edits code gets copies of them for the duration of its call.
 * Proofs and reviewers never get them.
 */
#ifndef TC_JOB_PERSONAL_H
#define TC_JOB_PERSONAL_H

#include "verb/job/job.h"

bool personal_files_lend(const struct job *, const struct workspace *, struct status *);
/* Removes the copies.  A copy that the agent changed stays, like any ignored file that it wrote. */
bool personal_files_take_back(const struct workspace *, struct status *);

#endif
