/*
 * What a change does to the assertions of its tests, told from their text alone.  No run can
 * show it: a test that checks less passes on the old code and on the new.  It knows only the
 * usual ways to write a test, so it names things for a reader and never makes a gate red.
 */
#ifndef TC_ASSERTIONS_H
#define TC_ASSERTIONS_H

#include "base/json.h"

/* Each takes the answer of diff_texts(). */

/* The names of the tests that assert nothing, but for those that already did not. */
json_t *tests_without_assertion(const json_t *texts);
/* Whether a test that is new or was edited asserts something. */
bool some_new_test_asserts(const json_t *texts);
/* In words, the files that lost assertions.  To rewrite one counts only if no code changed. */
json_t *assertions_lost(const json_t *texts, bool code_changed);
/* In words, the files that mark more tests to be skipped or to fail. */
json_t *skips_gained(const json_t *texts);
/* Of one file's {before, after}: it lost no line, and gained none inside an old test. */
bool only_gained_tests(const json_t *text);

#endif
