/*
 * Files, read within bounds and replaced whole.  A path that the caller named wrongly
 * (missing, a folder, too large) is bad input; any other failure is the system's.
 * After a failure errno still tells which, so ENOENT can be taken as "absent".
 */
#ifndef TC_FILE_H
#define TC_FILE_H

#include <sys/types.h>

#include "base/json.h"

#define REQUEST_LIMIT ((size_t)16 << 20)
#define auto_close __attribute__((cleanup(close_indirect)))

void close_indirect(int *fd);
bool write_all(int fd, const void *bytes, size_t length);

/* Calls flock(2), and calls it again if a signal interrupts the wait. */
bool file_lock(int fd, int operation);

/* Opens for reading, or returns -1.  The path "-" is a copy of standard input. */
int file_open(const char *path, struct status *);
/* A nameless file that holds these bytes, or none, to be read from its start; or -1. */
int file_in_memory(const struct buf *);
/* Adds what one read gives, and returns as read() does. */
ssize_t file_read_more(int fd, struct buf *);
/* Adds the whole file, refusing one over `limit`. */
bool file_read(const char *path, size_t limit, struct buf *, struct status *);
/* Adds the last `limit` bytes, seeking where it can. */
bool file_read_tail(const char *path, size_t limit, struct buf *, struct status *);
/* Adds the last `tail` bytes or, if `tail` is 0, the whole file up to REQUEST_LIMIT. */
bool file_read_input(const char *path, size_t tail, struct buf *, struct status *);
/* Rewinds an open file and returns its first line, which the caller frees and may be empty. */
char *file_first_line(int fd);
/* One JSON document; errors name the file and the line. */
json_t *file_read_json(const char *path, struct status *);

/* Write, fsync, rename, fsync the folder, which is made if need be. */
bool file_replace(const char *path, const void *bytes, size_t length, struct status *);
bool file_replace_json(const char *path, const json_t *, struct status *);
/* For its owner only, in place and with no sync: for what is made again after a crash. */
bool file_write(const char *path, const struct buf *, struct status *);
bool file_write_text(const char *path, const char *text, struct status *);
/* A regular file or a link, to a path where nothing is. */
bool file_copy(const char *from, const char *to, mode_t);
bool make_folders(const char *path, struct status *);
bool sync_parent(const char *path, struct status *);

/* These return strings that the caller frees.  The first need not exist, and follows no link. */
char *path_absolute(const char *path);
char *path_parent(const char *path);
/* share/trustcore/NAME beside the bin/ that this program runs from, built or installed. */
char *path_installed(const char *name);
/* The rest of `path` if it is the folder ("") or lies in it, else NULL; by their spelling alone. */
const char *path_within(const char *path, const char *folder);

#endif
