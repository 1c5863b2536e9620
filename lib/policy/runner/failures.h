/* Reads from a command's output which tests failed, and whether anything else went wrong. */
#ifndef TC_FAILURES_H
#define TC_FAILURES_H

#include "base/json.h"

/*
 * Reads a check's `output`, `report`, `exitCode`, `timedOut`, `cmd` and `root`.  The result has the
 * fields of `tc-profile failures`, and these:
 *
 *	failures	what is known of each failed test, by id, even after exit code 0
 *	testsFailed	how many tests failed, by the runner's count
 *	testsWaived	how many of `testsRun` were only expected to fail, or skipped
 *	chained		the reading is incomplete because the rest of an && chain did not run
 *	unreadable	a pattern hit its match limit, so the reading of a red check is incomplete
 *
 * The ids are not masked, and a test's parameters may hold secrets, so mask them before showing.
 */
json_t *failures_read(const json_t *check);
/* Whether a member of `failures` is in one of the files, as far as the runner's output shows. */
bool failure_lies_in_any(const json_t *failure, const json_t *paths);
/* Returns the last few lines of a check's `output`, masked, to explain a red that names no test. */
json_t *check_last_lines(const json_t *check);
bool check_is_green(const json_t *check);
/* Refuses a check that does not say how it ended. */
bool checks_have_ended(const json_t *checks, struct status *);

json_t *failures_decide(const json_t *request, struct status *);

#endif
