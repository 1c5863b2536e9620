/*
 * Stamps, by which a change to a file is noticed.  A stamp is a string made of the file's mode,
 * inode, size and time of change, which a command cannot set back.  A set of stamps is an object
 * with one under each path, relative to some root.
 */
#ifndef TC_STAMPS_H
#define TC_STAMPS_H

#include <sys/stat.h>

#include "base/json.h"

/* Returns whether to enter the path, if it is a folder. */
typedef bool stamp_visitor(void *context, const char *path, const char *stamp);

json_t *stamp_new(const struct stat *);
/* 0 for NULL. */
mode_t stamp_mode(const char *stamp);

/* Visits all that lies in `root`/`folder`, parents first, following no link.  `folder` may be "".
 */
void stamps_walk(const char *root, const char *folder, stamp_visitor *, void *context);

bool stamps_write(const char *file, const json_t *stamps, struct status *);
/* NULL if there is no such file. */
json_t *stamps_read(const char *file);

#endif
