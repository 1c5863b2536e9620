#include "filter/journal_entry.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "filter/journal.h"
#include "policy/journal/chain.h"

enum {
	READ_SIZE = 128 * 1024
};

void
reader_release(struct reader *reader)
{
	buf_release(&reader->bytes);
}

static void
read_more(struct reader *reader)
{
	struct buf *bytes = &reader->bytes;
	ssize_t got;

	if (reader->used)
		memmove(bytes->data, bytes->data + reader->used, bytes->length - reader->used);
	buf_resize(bytes, bytes->length - reader->used);
	reader->used = 0;
	fflush(stdout);
	do
		got = read(reader->fd, buf_reserve(bytes, READ_SIZE), READ_SIZE);
	while (got < 0 && errno == EINTR);
	if (got < 0)
		reader->error = errno;
	buf_resize(bytes, bytes->length + (got > 0 ? (size_t)got : 0));
	reader->ended = got <= 0;
}

/*
 * The newline that ends the entry, or NULL if it has not come yet.  A `{` alone opens a
 * pretty-printed event, which ends with the line that closes it or before one that opens another.
 */
static const char *
entry_end(const char *text, size_t length, size_t *inner_newlines)
{
	const char *end = memchr(text, '\n', length), *brace = text + bom_length(text, length);
	bool is_open = end && *brace == '{' && brace + 1 + (brace[1] == '\r') == end;

	for (*inner_newlines = 0; is_open && end && end[1] != '{'; ++*inner_newlines) {
		is_open = end[1] != '}';
		end = memchr(end + 1, '\n', length - (size_t)(end + 1 - text));
	}
	return end;
}

static void
trim(struct entry *entry)
{
	size_t bom = bom_length(entry->text, entry->length);

	entry->text += bom;
	entry->length -= bom;
	while (entry->length && isspace((unsigned char)*entry->text))
		entry->text++, entry->length--;
	while (entry->length && isspace((unsigned char)entry->text[entry->length - 1]))
		entry->length--;
	entry->text[entry->length] = '\0';
}

bool
next_entry(struct reader *reader, struct entry *entry)
{
	for (;;) {
		char *text = (char *)buf_string(&reader->bytes) + reader->used;
		size_t left = reader->bytes.length - reader->used, inner_newlines;
		const char *end = entry_end(text, left, &inner_newlines);

		if (!end && !reader->ended && left <= JOURNAL_LINE_LIMIT) {
			read_more(reader);
			continue;
		}
		if (!left)
			return false;
		*entry =
		    (struct entry){ text, end ? (size_t)(end - text) : left, reader->newlines + 1 };
		reader->used += entry->length + (end != NULL);
		reader->offset += (off_t)(entry->length + (end != NULL));
		reader->newlines += inner_newlines + (end != NULL);
		if (entry->length > JOURNAL_LINE_LIMIT)
			return true;
		trim(entry);
		entry->torn = !end && !inner_newlines && chain_is_torn(entry->text, entry->length);
		if (entry->length)
			return true;
	}
}
