/* A command's output as text that can be matched and compared. */
#ifndef TC_PLAIN_H
#define TC_PLAIN_H

#include "base/json.h"

/*
 * Adds it as UTF-8 lines that each end with a newline, with no NUL or escape sequence.
 * A line that is drawn again is a new line.  Paths under `root`, if given, become relative.
 */
void add_plain(struct buf *, const char *bytes, size_t length, const char *root);
/* Makes a key in `set` of each line that tells what went wrong, without what varies by run. */
void collect_gist(json_t *set, const struct buf *plain, bool or_every_line);

#endif
