/*
 * Extracts the parts of a file that concern tests, from files that also hold other things.
 * It recognises only the usual spellings.  The caller owns the arrays that are returned.
 */
#ifndef TC_TEST_LINES_H
#define TC_TEST_LINES_H

#include "base/json.h"

/* Returns a manifest's test scripts and runner settings as lines, or NULL if it is unreadable. */
json_t *manifest_test_lines(const char *path, const char *text);
/* Whether the manifest is a build script, such as a Makefile, and so may list source files. */
bool manifest_builds(const char *path);
/* Whether any of a manifest's test lines lets a test fail or leaves a test out. */
bool lines_loosen(const json_t *lines);
/* Returns the lines of the tests that a Rust file holds beside its code. */
json_t *rust_test_lines(const char *text);
/*
 * Returns {name, body} for each test that a JavaScript, Python, Go or Rust file declares.  A
 * body is all the text between the test's name and the next test.  If an attribute such as
 * should_panic is the assertion, the body starts at that attribute.
 */
json_t *test_bodies(const char *text);
/* Returns only the names of those tests.  `text` may be NULL. */
json_t *declared_tests(const char *text);

#endif
