/*
 * The line between tc-run and a worker, over a launcher's standard input and output.  A message
 * is "tc-job ATTEMPT HEADER" on a line, where HEADER is a JSON object with a `kind`, and then as
 * many bytes as its `length` says.  What a login prints before the first message is passed over.
 * After that all else is a failure, and so are the end of the line, silence and another attempt.
 */
#ifndef TC_CHANNEL_H
#define TC_CHANNEL_H

#include "base/json.h"
#include "sys/process/sink.h"

/* Set the first members, and call channel_open(). */
struct channel {
	int in, out;
	char *attempt;       /* owned; if NULL, the first message names it */
	double patience;     /* the longest silence, in seconds */
	off_t room;          /* how many more bytes may come */
	struct sink *errors; /* emptied while it waits; may be NULL */
	/* Called every few seconds while it waits for a message; may be NULL. */
	bool (*beat)(struct channel *, void *context, struct status *);
	void *context;
	int interrupt; /* a descriptor that ends the wait for a message, or 0 */

	off_t bytes_sent;
	struct buf pending;
	bool has_heard;
	double last_beat;
};

void channel_open(struct channel *);
void channel_close(struct channel *);

/* Takes the header.  Its body is the rest of the file `body`, or nothing if that is -1. */
bool channel_send(struct channel *, json_t *header, int body, struct status *);
/* The next header but a beat's; or NULL, with a status of 0 if it was interrupted. */
json_t *channel_receive(struct channel *, struct status *);
/* Writes the body of the header that was last received to a file. */
bool channel_take_body(struct channel *, const json_t *header, int file, struct status *);
/*
 * A `beat` that only says that this end is still there.  It never fails: the other end may have
 * stopped listening because it is done, with its last messages still on their way.
 */
bool channel_beat(struct channel *, void *context, struct status *);

#endif
