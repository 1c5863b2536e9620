/* The journal's terms, times and sums as a person would say them.  None is printable yet. */
#ifndef TC_WORDS_H
#define TC_WORDS_H

#include "base/json.h"

/* Short enough to be passed by value. */
struct phrase {
	char text[64];
};

/* A row of a table that ends with { 0 }. */
struct term {
	const char *words; /* a word list */
	const char *meaning;
};

const char *meaning_of(const struct term *, const char *word);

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
/* "950 tokens", "84k tokens", "4.1M tokens". */
struct phrase say_tokens(double);
/* "worker 1", for the one that the journal numbers 0. */
struct phrase say_worker(const json_t *event);

/* What a task does during a step: "coding". */
const char *say_step(const json_t *intent);
/* These two give NULL for what this release does not know. */
const char *say_proof(const char *proof);
const char *say_attention(const json_t *item);

/* "claude/sonnet", or nothing. */
void add_binding(struct buf *, const json_t *binding);
/* Adds the step, with its agent and its worker: "coding: claude/sonnet on worker 1". */
void add_intent(struct buf *, const json_t *intent);
/* A wait of `tc-ledger schedule`: "waiting for a free slot". */
void add_wait(struct buf *, const char *wait);
/* An item of a task's `attention`: "these tests no longer run (tests_gone): t1". */
void add_attention(struct buf *, const json_t *item);
/* Prose as one paragraph: each run of white space becomes a space. */
void add_flowed(struct buf *, const char *text);
/* The first few strings of an array, and how many more there are. */
void add_some(struct buf *, const json_t *strings, size_t most);

#endif
