/*
 * Folds the JSON events that a CLI prints, in order, to find out how the call ended.  An
 * error stands until a later event shows that the work continued.  The output of the agent's
 * tools is never read, so it cannot be mistaken for an error.
 */
#ifndef TC_EVENTS_H
#define TC_EVENTS_H

#include "base/json.h"

#define auto_ending __attribute__((cleanup(ending_release)))

/* Initialise it to { 0 }, and free it with ending_release(). */
struct ending {
	bool finished;     /* an event said that the call was over */
	bool was_refused;  /* the last event reported a rate limit, which also ends a call */
	bool failed;       /* the next four members describe the failure */
	struct buf error;  /* the error's message */
	struct buf detail; /* codes, headers and the provider's body */
	long long http_status;
	double reset;
	struct buf message; /* the agent's last message; its data is NULL if there was none */
	bool amid_text;     /* there was only one event, with other text around it */
	json_t *usage;      /* see usage.h; NULL before the first event */
};

/* Returns false and leaves the ending empty if the text is prose, even if it quotes some events. */
bool read_events(const char *bytes, size_t length, struct ending *);
/*
 * These two read a stream one line at a time.  event_parse() returns the line's JSON, which
 * the caller owns, or NULL.  ending_add() folds it in, and returns whether it is a known
 * event.
 */
json_t *event_parse(const char *bytes, size_t length);
bool ending_add(struct ending *, const json_t *event);
void ending_release(struct ending *);

/* Returns the first string at any of a word list of dotted paths, borrowed, or NULL. */
const char *first_string(const json_t *object, const char *paths);

#endif
