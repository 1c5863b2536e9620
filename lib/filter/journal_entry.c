#include "filter/journal_entry.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "filter/journal.h"
#include "policy/journal/chain.h"
#include "sys/file.h"

void
reader_release(struct reader *reader)
{
	buf_release(&reader->bytes);
}

static void
read_more(struct reader *reader)
{
	ssize_t got;

	buf_remove(&reader->bytes, 0, reader->used);
	reader->used = 0;
	fflush(stdout);
	if ((got = file_read_more(reader->fd, &reader->bytes)) < 0)
		reader->error = errno;
	reader->ended = got <= 0;
}

/*
 * Returns the newline that ends the entry, or NULL if it has not been read yet.  A line with only
 * `{` opens a pretty-printed event.  That event ends with a line that starts with `}`, or before
 * the next line that starts with `{`.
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
