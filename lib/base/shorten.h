/* Shortens text to a number of bytes without splitting a UTF-8 character. */
#ifndef TC_SHORTEN_H
#define TC_SHORTEN_H

#include "base/memory.h"

/* Returns the offset at which the character that holds text[at] starts. */
size_t character_start(const char *text, size_t at);
/* If the text has more than `longest` bytes, this cuts it to that length and appends `mark`. */
void shorten(struct buf *text, size_t longest, const char *mark);

#endif
