/* A command's output as text that can be matched and compared. */
#ifndef TC_PLAIN_H
#define TC_PLAIN_H

#include "base/json.h"

/*
 * Adds the bytes as UTF-8 lines that each end with a newline, with no NUL or escape sequence.  A
 * line that a progress display redraws becomes a new line.  Paths under `root`, if that is given,
 * become relative.
 */
void add_plain(struct buf *, const char *bytes, size_t length, const char *root);
/*
 * Adds each line that describes an error as a key of `set`, without the parts that vary from run to
 * run, such as times and addresses.
 */
void collect_gist(json_t *set, const struct buf *plain, bool or_every_line);

#endif
