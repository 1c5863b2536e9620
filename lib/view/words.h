/* The journal's terms, times and sums as a person would say them.  Nothing here is printable yet.
 */
#ifndef TC_WORDS_H
#define TC_WORDS_H

#include "base/json.h"

/* Short enough to be passed by value. */
struct phrase {
	char text[64];
};

/* "0.4s", "12s", "3m05s", "2h10m", "3d04h". */
struct phrase say_duration(double seconds);
/* In the local zone: "14:05:09", and "Jan 31". */
struct phrase say_clock(double instant);
struct phrase say_day(double instant);
/* "14:05 CET", with the date unless it is that of `now`. */
struct phrase say_when(double instant, double now);
struct phrase say_dollars(double);
/* "1 call", "2 calls". */
struct phrase say_count(int count, const char *noun);

/* What a task does during a step: "coding". */
const char *say_step(const json_t *intent);
/* These add to a buffer.  The first two add nothing where there is nothing to say. */
void add_binding(struct buf *, const json_t *binding);
/* The failing tests, findings, paths or evidence that an event holds. */
void add_failure(struct buf *, const json_t *event);
void add_finding(struct buf *, const json_t *finding);
/* A wait of `tc-ledger schedule`: "waiting for a free slot". */
void add_wait(struct buf *, const char *wait);
/* The first few strings of an array, and how many more there are. */
void add_some(struct buf *, const json_t *strings, size_t most);
/* Why a task was quarantined or blocked: a reason of `tc-ledger next`, in words. */
void add_reason(struct buf *, const char *reason);
/* What a person can do about that reason, or NULL. */
const char *say_remedy(const char *reason);

#endif
