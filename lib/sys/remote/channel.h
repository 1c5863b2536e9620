/*
 * The connection between tc-run and a worker, over a launcher's standard input and output.  A
 * message is the line "tc-job ATTEMPT HEADER", where HEADER is a JSON object with a `kind`,
 * followed by as many bytes as the header's `length` says.
 *
 * Text before the first message, such as a login banner, is skipped.  After the first message, any
 * other text is an error.  So are end of file, a long silence and a message from another attempt.
 * The channel owns its two descriptors.
 */
#ifndef TC_CHANNEL_H
#define TC_CHANNEL_H

#include "base/json.h"
#include "sys/process/sink.h"

/* Set the members down to `interrupt`, and then call channel_open(). */
struct channel {
	int in, out;
	char *attempt;       /* owned; if NULL, the first message names it */
	double patience;     /* the longest silence, in seconds */
	off_t room;          /* how many more bytes the other end may send */
	struct sink *errors; /* drained while the channel waits; may be NULL */
	/* This is called every few seconds during a wait for a message.  It may be NULL. */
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

/*
 * Sends a message, and releases the header.  The message's body is the rest of the open file
 * `body`.  If `body` is -1, the message has no body.
 */
bool channel_send(struct channel *, json_t *header, int body, struct status *);
/*
 * Returns the next header that is not a heartbeat, or NULL.  If `interrupt` ended the wait, the
 * result is NULL and the status is left unchanged.
 */
json_t *channel_receive(struct channel *, struct status *);
/* Writes the body of the header that was last received to a file. */
bool channel_take_body(struct channel *, const json_t *header, int file, struct status *);
/*
 * A `beat` function that sends a heartbeat.  It ignores errors, because the other end may have
 * finished and stopped reading while its last messages are still in transit.
 */
bool channel_beat(struct channel *, void *context, struct status *);

#endif
