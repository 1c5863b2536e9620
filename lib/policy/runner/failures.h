/* Which tests failed, by a command's output, and whether that is all that went wrong. */
#ifndef TC_FAILURES_H
#define TC_FAILURES_H

#include "base/json.h"

/*
 * Reads a check's `output`, `report`, `exitCode`, `timedOut`, `cmd` and `root`.  It gives the
 * fields of `tc-profile failures`, and
 *
 *	failures	what is known of each failed test, by id, even after exit code 0
 *	testsFailed	how many those are, by the runner's count
 *	testsWaived	how many of `testsRun` were only expected to fail, or skipped
 *	chained		it is not complete, as the rest of an && chain did not run
 *	unreadable	a pattern gave up on it, so if it is red it is not complete
 *
 * Ids are whole, and a test's parameters can be anything: mask them where they are shown.
 */
json_t *failures_read(const json_t *check);
/* Whether one of those `failures` lies in one of the files, as far as its runner lets on. */
bool failure_lies_in_any(const json_t *failure, const json_t *paths);
/* The last few lines of its `output`, masked, for a red that names no test. */
json_t *check_last_lines(const json_t *check);
bool check_is_green(const json_t *check);
/* Refuses a check that does not say how it ended. */
bool checks_have_ended(const json_t *checks, struct status *);

json_t *failures_decide(const json_t *request, struct status *);

#endif
