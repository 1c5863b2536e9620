/* Classifies a path in a repository by its name alone.  No file is read. */
#ifndef TC_PATH_KIND_H
#define TC_PATH_KIND_H

#include <stdbool.h>

/* A manifest says how a project is installed, built or tested. */
bool is_manifest(const char *path);
bool is_lockfile(const char *path);
/* Whether installing from the manifest rewrites this lockfile, in the same or a higher folder. */
bool lockfile_of_manifest(const char *lockfile, const char *manifest);
bool is_ci_file(const char *path);
/* A test file holds tests, or the fixtures and snapshots that tests use. */
bool is_test_file(const char *path);
/* A document is written for people to read. */
bool is_document(const char *path);
/* A source file is code that a program or its tests load.  Settings and examples do not count. */
bool is_source_file(const char *path);
/* Whether an installer or a build fills this folder.  The path has to end in a slash. */
bool is_tool_folder(const char *path);
/* A test runner loads such a file automatically, so even a new one changes what old tests do. */
bool is_test_setting(const char *path);

#endif
