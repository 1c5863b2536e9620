/*
 * The parts of narrate(), which only narrate.c and narrate_run.c use.  A teller appends the
 * description of one borrowed event to the buffer.
 */
#ifndef TC_TELL_H
#define TC_TELL_H

#include "base/json.h"

typedef void teller(struct buf *, const json_t *event);

/* Adds `before` and the event's member `key`, unless that member is absent or blank. */
void add_member(struct buf *, const char *before, const json_t *event, const char *key);
/* Adds a colon and the details of a failure or, if there are none, the event's `reason`. */
void add_cause(struct buf *, const json_t *event);

teller tell_decision, tell_run_started, tell_run_ended, tell_rebaseline, tell_rewound, tell_replan,
    tell_lost, tell_probe;

#endif
