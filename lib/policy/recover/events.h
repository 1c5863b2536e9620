/*
 * The JSON that the CLIs print, folded in order into how the call ended.  An error stands
 * until a later event shows that the work went on.  What a tool returned is never read.
 */
#ifndef TC_EVENTS_H
#define TC_EVENTS_H

#include "base/json.h"

#define auto_ending __attribute__((cleanup(ending_release)))

/* Starts as { 0 }. */
struct ending {
	bool finished;     /* an event said that the call was over */
	bool was_refused;  /* the last one said that a limit was reached, which is as final */
	bool failed;       /* and these four say how */
	struct buf error;  /* in words */
	struct buf detail; /* codes, headers and the provider's body */
	long long http_status;
	double reset;
	struct buf message; /* the agent's last; its data is NULL if there was none */
	bool amid_text;     /* there was just one event, with other text around it */
	json_t *usage;      /* as usage.h has it; NULL before the first event */
};

/* False, with the ending left empty, if the text is prose that at most quotes some events. */
bool read_events(const char *bytes, size_t length, struct ending *);
/* For one line at a time: its JSON or NULL, and then whether that is an event of a known kind. */
json_t *event_parse(const char *bytes, size_t length);
bool ending_add(struct ending *, const json_t *event);
void ending_release(struct ending *);

#endif
