/*
 * Decides whether two ids, or a target and an id, mean the same test.  A runner may print a test's
 * file only when it fails, and its JUnit report may join names differently from its text.
 */
#ifndef TC_TEST_ID_H
#define TC_TEST_ID_H

#include "base/json.h"

/* Adds the test under its id.  If the id is taken, a number is appended to it. */
void add_test(json_t *by_id, const json_t *test, const char *joint);

/* Builds an index of an array of ids, for index_holds(). */
json_t *index_new(const json_t *ids);
void index_add(json_t *index, const json_t *ids);
/* Whether the index has an id with the same names, and with the same file if both ids have one. */
bool index_holds(const json_t *index, const char *id);

/* Whether a target matches the id.  A target may be part of an id, such as a name or a file. */
bool any_target_names(const json_t *targets, const char *id);
/* The ids that the target names. */
json_t *named_by_target(const char *target, const json_t *ids);
/*
 * Whether ids like these could match the target.  They cannot if the target is only a file or a
 * folder and the ids do not include files.
 */
bool target_would_show(const char *target, const json_t *ids);

bool looks_like_source_file(const char *name);
/*
 * Whether one path ends with the other.  A runner may run in a subfolder, or print absolute paths.
 */
bool same_file(const char *, const char *);

#endif
