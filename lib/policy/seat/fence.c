#include "policy/seat/fence.h"

#include <string.h>

#include "base/text.h"

static size_t
fence_width(const char *bytes, size_t length)
{
	size_t width = 3, run = 0;

	for (size_t i = 0; i < length; i++)
		if ((run = bytes[i] == '`' ? run + 1 : 0) >= width)
			width = run + 1;
	return width;
}

void
quote(struct buf *out, const char *lead, const char *bytes, size_t length)
{
	size_t width = fence_width(bytes, length);
	auto_free char *fence = memset(xcalloc(width + 1, 1), '`', width);

	if (!length)
		return;
	buf_printf(out, "%s\n\n%s\n", lead, fence);
	for (size_t at = 0, size; at < length; at += size + 1) {
		size = strnlen(bytes + at, length - at);
		add_utf8(out, bytes + at, size);
		if (at + size < length)
			buf_puts(out, "\\0");
	}
	buf_printf(out, "%s%s\n\n", bytes[length - 1] == '\n' ? "" : "\n", fence);
}

void
quote_string(struct buf *out, const char *lead, const json_t *string)
{
	quote(out, lead, json_string_value(string), json_string_length(string));
}

void
quote_list(struct buf *out, const char *lead, const json_t *items, size_t most)
{
	auto_buf struct buf lines = { 0 };

	each_item (item, items) {
		if (item_index == most) {
			buf_printf(&lines, "and %zu more\n", json_array_size(items) - most);
			break;
		}
		if (json_is_string(item))
			add_printable(&lines, json_string_value(item), json_string_length(item));
		else
			add_json(&lines, item);
		buf_putc(&lines, '\n');
	}
	quote(out, lead, lines.data, lines.length);
}
