/*
 * Finds out from the text of the tests whether a change weakens their assertions.  Running
 * them cannot show this, because a test that checks less passes on both the old and the new
 * code.  Only the usual ways of writing a test are recognised, so the results are shown to a
 * reader and never make a gate red.
 *
 * `texts` is the result of diff_texts().  The caller owns the arrays that are returned.
 */
#ifndef TC_ASSERTIONS_H
#define TC_ASSERTIONS_H

#include "base/json.h"

/* Returns the names of the tests that assert nothing, except those that asserted nothing before. */
json_t *tests_without_assertion(const json_t *texts);
/* Whether any new or edited test asserts something. */
bool some_new_test_asserts(const json_t *texts);
/*
 * Returns a note for each file that lost assertions.  A rewritten assertion counts as lost
 * only if no code changed.
 */
json_t *assertions_lost(const json_t *texts, bool code_changed);
/* Returns a note for each file that marks more tests as skipped or as expected to fail. */
json_t *skips_gained(const json_t *texts);
/* Whether one file's {before, after} lost no line and gained no line inside an existing test. */
bool only_gained_tests(const json_t *text);

#endif
