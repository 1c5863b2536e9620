/*
 * Splits a journal into the texts of its events, without parsing them.  Memory use is bounded by
 * the limit on a line.  The reader owns its buffer, and its entries point into that buffer.
 */
#ifndef TC_JOURNAL_ENTRY_H
#define TC_JOURNAL_ENTRY_H

#include <sys/types.h>

#include "base/memory.h"

#define auto_reader __attribute__((cleanup(reader_release)))

/* Initialise `fd`, which is borrowed.  To start in mid-file, set `offset` and `newlines` too. */
struct reader {
	int fd;
	off_t offset; /* the file offset of the first byte that is not yet consumed */
	size_t newlines;
	struct buf bytes;
	size_t used;
	bool ended;
	int error; /* the errno of a read that failed */
};

/* One event's text, trimmed of white space.  A pretty-printed event spans several lines. */
struct entry {
	char *text; /* valid until the next call; ends with a NUL unless it is over the limit */
	size_t length;
	size_t line;
	bool torn; /* it is the last line, and was cut short */
};

bool next_entry(struct reader *, struct entry *);
void reader_release(struct reader *);

#endif
