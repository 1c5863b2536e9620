#include "filter/stream.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/document.h"
#include "base/text.h"
#include "sys/file.h"

enum {
	DEEPEST = 200,
};

static bool
read_more(struct stream *stream)
{
	ssize_t got;

	buf_remove(&stream->bytes, 0, stream->used);
	stream->used = 0;
	fflush(stdout);
	if ((got = file_read_more(stream->fd, &stream->bytes)) < 0)
		stream->error = errno;
	stream->ended = got <= 0;
	return got > 0;
}

/* Returns the byte at that distance from the current position, reading if need be, or EOF. */
static int
peek(struct stream *stream, size_t ahead)
{
	while (stream->used + ahead >= stream->bytes.length)
		if (stream->ended || !read_more(stream))
			return EOF;
	return (unsigned char)stream->bytes.data[stream->used + ahead];
}

static void
skip(struct stream *stream, size_t count)
{
	for (; count; count--)
		stream->newlines += stream->bytes.data[stream->used++] == '\n';
}

static void
skip_line(struct stream *stream)
{
	for (int byte = 0; byte != '\n' && (byte = peek(stream, 0)) != EOF;)
		skip(stream, 1);
}

static void
skip_blanks(struct stream *stream)
{
	for (;;) {
		if (isspace(peek(stream, 0)))
			skip(stream, 1);
		else if (peek(stream, 0) == 0xef && peek(stream, 1) == 0xbb &&
		    peek(stream, 2) == 0xbf)
			skip(stream, 3);
		else
			return;
	}
}

/*
 * Returns the length of the value that starts here.  An unclosed value ends at a newline inside a
 * string, or before a line that appears to start the next record.
 */
static size_t
measure(struct stream *stream, bool *closed)
{
	bool quoted = false;
	int byte, last = 0, depth = 0;
	size_t length = 0;

	*closed = false;
	while (length <= REQUEST_LIMIT && depth < DEEPEST && (byte = peek(stream, length)) != EOF) {
		if (byte == '\n' &&
		    (quoted || (!strchr("[,:", last) && peek(stream, length + 1) == '{')))
			break;
		length++;
		if (quoted && byte == '\\' && peek(stream, length) >= ' ')
			length++;
		else if (byte == '"')
			quoted = !quoted;
		else if (!quoted && (byte == '{' || byte == '['))
			depth++;
		else if (!quoted && (byte == '}' || byte == ']') && (*closed = --depth == 0))
			break;
		if (!isspace(byte))
			last = byte;
	}
	return length;
}

/* An unclosed record is taken to end before the next line that starts with `{`. */
static void
skip_to_next_record(struct stream *stream)
{
	do
		skip_line(stream);
	while (peek(stream, 0) != '{' && peek(stream, 0) != EOF);
}

static json_t *
take_record(struct stream *stream, struct status *status)
{
	json_error_t error;
	json_t *record;
	size_t length;
	bool closed;

	if (peek(stream, 0) != '{' && (stream->not_json || peek(stream, 0) != '[')) {
		skip_line(stream);
		if (!stream->not_json)
			return bad_input(
			    status, "expected a JSON object, such as {\"key\":\"value\"}");
		while (stream->record_line == 1 && peek(stream, 0) != '{' && peek(stream, 0) != EOF)
			skip_line(stream);
		return bad_input(status, "expected a JSON object: %s", stream->not_json);
	}
	if ((length = measure(stream, &closed)) > REQUEST_LIMIT) {
		/* The input may be endless, so the rest of it is not read. */
		stream->used = stream->bytes.length;
		stream->ended = true;
		return bad_input(
		    status, "the request is over the limit of 16 MiB: name a file instead");
	}
	record = json_loadb(stream->bytes.data + stream->used, length,
	    JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
	if (!record)
		not_json(stream->bytes.data + stream->used, length, &error, status);
	if (closed)
		skip(stream, length);
	else
		skip_to_next_record(stream);
	if (json_is_object(record))
		return record;
	if (record) {
		json_decref(record);
		return bad_input(
		    status, "expected a JSON object, not an array: give one after another");
	}
	if (closed && peek(stream, 0) != '{')
		skip_line(stream);
	if (closed && error.line > 1)
		stream->record_line += (size_t)error.line - 1;
	return NULL;
}

bool
stream_next(struct stream *stream, json_t **record, struct status *status)
{
	skip_blanks(stream);
	stream->record_line = stream->newlines + 1;
	if (peek(stream, 0) != EOF) {
		*record = take_record(stream, status);
		return true;
	}
	if (!stream->error)
		return false;
	*record = broken(status, "cannot read the requests: %s", strerror(stream->error));
	stream->error = 0;
	return true;
}

json_t *
stream_read_all(const char *path, const char *members, struct status *status)
{
	auto_close int fd = file_open(path, status);
	json_auto_t *records = json_array();
	struct stream stream = { fd };
	bool is_whole = fd >= 0;

	for (json_t *record; is_whole && stream_next(&stream, &record, status);
	     json_decref(record)) {
		json_t *kept = members ? json_object() : json_incref(record);

		copy_members(kept, record, members ? members : "");
		is_whole = json_array_append_new(records, kept) == 0 && record;
	}
	stream_release(&stream);
	return is_whole ? json_incref(records) : NULL;
}

void
stream_release(struct stream *stream)
{
	buf_release(&stream->bytes);
}
