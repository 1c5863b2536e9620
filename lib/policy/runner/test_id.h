/*
 * Telling when two ids, or a target and an id, mean one test.  A runner may print a test's
 * file when it fails and not when it passes, and its report may join the names otherwise.
 */
#ifndef TC_TEST_ID_H
#define TC_TEST_ID_H

#include "base/json.h"

/* From `unit`, `file` and `name`, as runner.h describes them.  The caller frees it. */
char *test_id(const json_t *test, const char *joint);
/* Adds the test under its id, and a namesake under that id and its number. */
void add_test(json_t *by_id, const json_t *test, const char *joint);
json_t *ids_of(const json_t *by_id);

/* Of an array of ids, for index_holds(). */
json_t *index_new(const json_t *ids);
void index_add(json_t *index, const json_t *ids);
/* Whether it has an id with the same names, and the same file if both have one. */
bool index_holds(const json_t *index, const char *id);

/* A target may be only part of an id, such as a test's name or its file. */
bool target_names(const char *target, const char *id);
bool any_target_names(const json_t *targets, const char *id);
/* The ids that the target names. */
json_t *named_by_target(const char *target, const json_t *ids);
/* False for a target that is only a file or folder, where these ids do not tell their files. */
bool target_would_show(const char *target, const json_t *ids);

bool looks_like_source_file(const char *name);
/* A runner may have been started in a subfolder, or print absolute paths. */
bool same_file(const char *, const char *);

#endif
