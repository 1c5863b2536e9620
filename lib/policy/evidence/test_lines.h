/* The part of a file that is about its tests, where the rest is about something else. */
#ifndef TC_TEST_LINES_H
#define TC_TEST_LINES_H

#include "base/json.h"

/* A manifest's test scripts and runner settings, as lines; NULL if it cannot be read. */
json_t *manifest_test_lines(const char *path, const char *text);
/* It is a program that builds, and so may list source files; other manifests are settings. */
bool manifest_builds(const char *path);
/* Whether one of those lines lets a test fail or leaves one out. */
bool lines_loosen(const json_t *lines);
/* The lines of the tests that a Rust file holds beside its code. */
json_t *rust_test_lines(const char *text);
/*
 * The tests that a file declares in the usual ways of JavaScript, Python, Go and Rust, each as
 * {name, body}.  A body is all that lies between the name and the next test; where an attribute is
 * the assertion, it starts with that.
 */
json_t *test_bodies(const char *text);
/* Their names. */
json_t *declared_tests(const char *text);

#endif
