/* What a path in a repository is for, told by its name alone. */
#ifndef TC_PATH_KIND_H
#define TC_PATH_KIND_H

#include <stdbool.h>

/* It says how a project is installed, built or tested. */
bool is_manifest(const char *path);
bool is_lockfile(const char *path);
/* Whether installing from the manifest rewrites this lockfile: beside it, or in a folder above. */
bool lockfile_of_manifest(const char *lockfile, const char *manifest);
bool is_ci_file(const char *path);
/* A test, or what one is compared with. */
bool is_test_file(const char *path);
/* For people to read. */
bool is_document(const char *path);
/* Code that a program or its tests would load, and no tool's settings or example. */
bool is_source_file(const char *path);
/* Of a path that ends in a slash: an installer or a build fills it. */
bool is_tool_folder(const char *path);
/* A runner reads it unasked, so even a new one changes what the old tests do. */
bool is_test_setting(const char *path);

#endif
