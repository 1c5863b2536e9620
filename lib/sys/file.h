/*
 * Reads files with a limit on their size, and replaces them atomically.  A path that is missing, is
 * a folder or is too large counts as bad input.  Any other failure is a system error.  errno is
 * valid after a failure, so a caller can treat ENOENT as "absent".
 *
 * The caller closes each descriptor that is returned, and all of them are close-on-exec.
 */
#ifndef TC_FILE_H
#define TC_FILE_H

#include <sys/types.h>

#include "base/json.h"

#define REQUEST_LIMIT ((size_t)16 << 20)
#define auto_close __attribute__((cleanup(close_indirect)))

void close_indirect(int *fd);
/* Writes all of the bytes, continuing after short writes.  A failure leaves errno set. */
bool write_all(int fd, const void *bytes, size_t length);

/* Opens for reading, or returns -1.  The path "-" is a copy of standard input. */
int file_open(const char *path, struct status *);
/*
 * Returns the descriptor of an anonymous file that holds the bytes, positioned at its start, or -1.
 * The file is empty if the buffer is NULL.
 */
int file_in_memory(const struct buf *);
/* Adds the bytes of one read(), and returns what read() returned. */
ssize_t file_read_more(int fd, struct buf *);
/* Adds the whole file, refusing one over `limit`. */
bool file_read(const char *path, size_t limit, struct buf *, struct status *);
/* Adds the last `limit` bytes.  In a regular file it seeks past the others. */
bool file_read_tail(const char *path, size_t limit, struct buf *, struct status *);
/* Adds the last `tail` bytes or, if `tail` is 0, the whole file up to REQUEST_LIMIT. */
bool file_read_input(const char *path, size_t tail, struct buf *, struct status *);
/* Rewinds an open file and returns its first line, which the caller frees and may be empty. */
char *file_first_line(int fd);
/* Reads one JSON document.  An error message names the file and the line. */
json_t *file_read_json(const char *path, struct status *);

/* Replaces a file atomically and durably.  Missing parent folders are created. */
bool file_replace(const char *path, const void *bytes, size_t length, struct status *);
bool file_replace_json(const char *path, const json_t *, struct status *);
/* Writes in place, with mode 0600 and no sync.  Use it for files that are rebuilt after a crash. */
bool file_write(const char *path, const struct buf *, struct status *);
bool file_write_text(const char *path, const char *text, struct status *);
/* Copies a regular file or a symbolic link.  `to` must not exist. */
bool file_copy(const char *from, const char *to, mode_t);
/* Works like mkdir -p. */
bool make_folders(const char *path, struct status *);
/* Syncs the folder that holds `path`, so that its directory entry survives a crash. */
bool sync_parent(const char *path, struct status *);

/*
 * These return strings that the caller frees.  path_absolute() resolves no links, and its path need
 * not exist.
 */
char *path_absolute(const char *path);
char *path_parent(const char *path);
/* Returns the path of share/trustcore/NAME beside the bin/ that this program runs from. */
char *path_installed(const char *name);
/*
 * Returns the part of `path` below `folder`, "" if the two are equal, or NULL if the path lies
 * elsewhere.  Only the strings are compared, and the result points into `path`.
 */
const char *path_within(const char *path, const char *folder);

#endif
