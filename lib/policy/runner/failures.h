/* Which tests failed, by a command's output, and whether that is all that went wrong. */
#ifndef TC_FAILURES_H
#define TC_FAILURES_H

#include "base/json.h"

/*
 * From `output`, `exitCode`, `timedOut` and `root`: runner, failingIds, complete, testsRun
 * and failureFingerprint, with `failures`, an object of what is known of each id.
 * `chained` and `unreadable` (a pattern gave up) are two reasons why it is not complete.
 * Ids are whole, and a test's parameters can be anything: mask them where they are shown.
 */
json_t *failures_read(const json_t *check);
/* Whether one of those `failures` lies in the file, as far as its runner lets on. */
bool failure_lies_in(const json_t *failure, const char *path);
bool check_is_green(const json_t *check);
/* Refuses a check that does not say how it ended. */
bool checks_have_ended(const json_t *checks, struct status *);

json_t *failures_decide(const json_t *request, struct status *);

#endif
