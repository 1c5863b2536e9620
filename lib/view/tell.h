/* The parts of narrate(), for its own files only. */
#ifndef TC_TELL_H
#define TC_TELL_H

#include "base/json.h"

typedef void teller(struct buf *, const json_t *event);

/* Adds `before` and that member, if it says anything. */
void add_member(struct buf *, const char *before, const json_t *event, const char *key);
/* After a colon, the particulars of a failure, or else the event's own reason. */
void add_cause(struct buf *, const json_t *event);

teller tell_decision, tell_run_started, tell_run_ended, tell_rebaseline, tell_rewound, tell_replan,
    tell_lost, tell_probe;

#endif
