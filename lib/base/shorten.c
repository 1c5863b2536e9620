#include "base/shorten.h"

size_t
character_start(const char *text, size_t at)
{
	while (at && ((unsigned char)text[at] & 0xc0) == 0x80)
		at--;
	return at;
}

void
shorten(struct buf *text, size_t longest, const char *mark)
{
	if (text->length <= longest)
		return;
	buf_resize(text, character_start(text->data, longest));
	buf_puts(text, mark);
}
