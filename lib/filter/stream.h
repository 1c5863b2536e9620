/*
 * A stream of JSON objects, one to a line or pretty-printed.  This only finds where a
 * record ends, so that a bad one spoils no other; Jansson does the parsing.
 */
#ifndef TC_STREAM_H
#define TC_STREAM_H

#include "base/json.h"

/* Starts as { fd }; the descriptor stays the caller's. */
struct stream {
	int fd;
	const char *not_json; /* advice for plain text, which then is one bad record as a whole */
	struct buf bytes;
	size_t used;        /* of those bytes */
	size_t newlines;    /* before them */
	size_t record_line; /* where the last record began, from 1 */
	bool ended;
	int error;
};

/*
 * Returns false at the end.  Otherwise *record is the next object, or NULL with the
 * status saying what was wrong with it.  Standard output is flushed before each read.
 */
bool stream_next(struct stream *, json_t **record, struct status *);
/* Every record of a file as an array; with a word list of `members`, only those of each. */
json_t *stream_read_all(const char *path, const char *members, struct status *);
void stream_release(struct stream *);

#endif
