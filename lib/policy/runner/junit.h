/* Reading JUnit XML, and asking runners to write it. */
#ifndef TC_JUNIT_H
#define TC_JUNIT_H

#include "base/json.h"

/*
 * Reads one report, or several that were concatenated.  The result has these members:
 *
 *	passed, skipped, failed		each an object of tests by id
 *	parents		how many of its suites node may have counted as tests
 *	troubled	something other than a test failed
 *
 * `runner` names the runner that the check's text shows, or is NULL.  Ids take the form that they
 * have in that runner's text.  Paths under `root` become relative.  The result has only `error` if
 * the report is malformed, is nested too deeply or has a DTD, which could define entities.
 */
json_t *junit_read(const char *bytes, size_t length, const char *runner, const char *root);

/* Answers `tc-profile reporting`. */
json_t *junit_reporting(const json_t *request, struct status *);

#endif
