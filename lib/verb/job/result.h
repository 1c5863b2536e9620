/*
 * The file `result` in a call's folder, which records how the call ended.  It lets the next session
 * collect a call whose receipt never reached the journal.
 */
#ifndef TC_RESULT_H
#define TC_RESULT_H

#include "verb/job/job.h"

bool result_write(const struct job *, const json_t *result, struct status *);
/* Returns a new object, or NULL if the file is missing or incomplete. */
json_t *result_read(const struct job *);

#endif
