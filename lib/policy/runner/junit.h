/* Reading JUnit XML, and asking runners to write it. */
#ifndef TC_JUNIT_H
#define TC_JUNIT_H

#include "base/json.h"

/*
 * Reads one report, or several that were joined, into
 *
 *	passed, skipped, failed		each an object of tests by id
 *	parents		how many of its suites node may have counted as tests
 *	troubled	something failed that is no test
 *
 * `runner` is the one that the check's text shows, or NULL; ids are as its text gives them.
 * Paths under `root` become relative.  A report that is not well-formed, is nested too
 * deeply or has a DTD, and so could have entities, gives only `error`.
 */
json_t *junit_read(const char *bytes, size_t length, const char *runner, const char *root);

/* `tc-profile reporting`. */
json_t *junit_reporting(const json_t *request, struct status *);

#endif
