/*
 * Reads a stream of JSON objects, each on one line or pretty-printed.  This code only finds where
 * each record ends, so that a malformed record does not affect the next.  Jansson does the parsing.
 * The caller owns the descriptor and each record that is returned.
 */
#ifndef TC_STREAM_H
#define TC_STREAM_H

#include "base/json.h"

/* Initialise with { fd }. */
struct stream {
	int fd;
	const char *not_json; /* advice to give for plain text, which counts as one bad record */
	struct buf bytes;
	size_t used;        /* how many of `bytes` have been consumed */
	size_t newlines;    /* how many newlines have been consumed */
	size_t record_line; /* the line on which the last record began, from 1 */
	bool ended;
	int error;
};

/*
 * Returns false at the end.  Otherwise *record is the next object, or NULL with the
 * status saying what was wrong with it.  Standard output is flushed before each read.
 */
bool stream_next(struct stream *, json_t **record, struct status *);
/* Returns a file's records as an array.  If `members` is a word list, only those are kept. */
json_t *stream_read_all(const char *path, const char *members, struct status *);
void stream_release(struct stream *);

#endif
