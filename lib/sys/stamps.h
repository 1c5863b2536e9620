/*
 * Stamps, which detect that a file has changed without reading it.  A stamp is a string made of the
 * file's mode, inode number, size and ctime.  The ctime is used because a command cannot set it
 * back.  A set of stamps is an object that maps paths, relative to some root, to their stamps.
 */
#ifndef TC_STAMPS_H
#define TC_STAMPS_H

#include <sys/stat.h>

#include "base/json.h"

/* The strings are valid only during the call.  For a folder, return true to descend into it. */
typedef bool stamp_visitor(void *context, const char *path, const char *stamp);

json_t *stamp_new(const struct stat *);
/* Returns the file mode in a stamp, or 0 for NULL. */
mode_t stamp_mode(const char *stamp);

/*
 * Visits everything below `root`/`folder`, parents first.  It follows no links.  `folder` may be
 * "".
 */
void stamps_walk(const char *root, const char *folder, stamp_visitor *, void *context);

bool stamps_write(const char *file, const json_t *stamps, struct status *);
/* Returns NULL if the file is missing or cannot be read. */
json_t *stamps_read(const char *file);

#endif
