/* Which tests failed, by a command's output, and whether that is all that went wrong. */
#ifndef TC_FAILURES_H
#define TC_FAILURES_H

#include "base/json.h"

/*
 * From `output`, `exitCode`, `timedOut` and `root`: runner, failingIds, complete, testsRun
 * and failureFingerprint, with `failures`, an object of what is known of each id.
 */
json_t *failures_read(const json_t *check);
/* Whether one of those `failures` lies in the file, as far as its runner lets on. */
bool failure_lies_in(const json_t *failure, const char *path);
bool check_is_green(const json_t *check);

json_t *failures_decide(const json_t *request, struct status *);

#endif
