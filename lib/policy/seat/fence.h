/*
 * Quotes foreign text in a prompt.  The text goes inside a code fence that is too long for
 * the text to close.  It is made valid UTF-8 with no NUL, because some CLIs accept nothing
 * else.  `lead` is the sentence that introduces the quotation, and is omitted if the text is
 * empty.
 */
#ifndef TC_SEAT_FENCE_H
#define TC_SEAT_FENCE_H

#include "base/json.h"

void quote(struct buf *, const char *lead, const char *bytes, size_t length);
void quote_string(struct buf *, const char *lead, const json_t *string);
/* Quotes at most `most` items, one to a line.  A string is bare, and any other item is JSON. */
void quote_list(struct buf *, const char *lead, const json_t *items, size_t most);

#endif
