/* The file `result` in a call's folder: how the call ended. */
#ifndef TC_RESULT_H
#define TC_RESULT_H

#include "verb/job/job.h"

bool result_write(const struct job *, const json_t *result, struct status *);
/* NULL unless a whole one is there. */
json_t *result_read(const struct job *);

#endif
