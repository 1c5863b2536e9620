/* Cuts a journal into the texts of its events, in bounded memory, without parsing them. */
#ifndef TC_JOURNAL_ENTRY_H
#define TC_JOURNAL_ENTRY_H

#include <sys/types.h>

#include "base/memory.h"

#define auto_reader __attribute__((cleanup(reader_release)))

/* Starts with `fd`, which is lent, and with `offset` and `newlines` if that is not at the top. */
struct reader {
	int fd;
	off_t offset; /* in the file, of the first byte that is not used */
	size_t newlines;
	struct buf bytes;
	size_t used;
	bool ended;
	int error; /* the errno of a read that failed */
};

/* One event's text, with no space around it; several lines if it was pretty-printed. */
struct entry {
	char *text; /* lent until the next one; ends with a NUL, unless it is over the limit */
	size_t length;
	size_t line;
	bool torn; /* it is the last line, and was cut short */
};

bool next_entry(struct reader *, struct entry *);
void reader_release(struct reader *);

#endif
