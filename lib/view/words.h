/*
 * Puts the journal's terms, times and amounts into words.  A say_ function returns a phrase by
 * value or a borrowed string, and an add_ function appends to the caller's buffer.  The text is not
 * yet escaped for a terminal.
 */
#ifndef TC_WORDS_H
#define TC_WORDS_H

#include "base/json.h"

/* A phrase is returned by value, so that it needs no freeing. */
struct phrase {
	char text[64];
};

/* A row of a table that ends with { 0 }. */
struct term {
	const char *words; /* a word list */
	const char *meaning;
};

const char *meaning_of(const struct term *, const char *word);

/* The forms are "0.4s", "12s", "3m05s", "2h10m" and "3d04h". */
struct phrase say_duration(double seconds);
/* These give "14:05:09" and "Jan 31", in the local time zone. */
struct phrase say_clock(double instant);
struct phrase say_day(double instant);
/* Gives "14:05 CET", preceded by the date if that is not the date of `now`. */
struct phrase say_when(double instant, double now);
struct phrase say_dollars(double);
/* Gives "1 call" or "2 calls". */
struct phrase say_count(int count, const char *noun);
/* Gives "950 tokens", "84k tokens" or "4.1M tokens". */
struct phrase say_tokens(double);
/* Gives "worker 1" for the worker that the journal numbers 0. */
struct phrase say_worker(const json_t *event);

/* Says what a task is doing during a step, such as "coding". */
const char *say_step(const json_t *intent);
/* These explain a kind of proof and a kind of attention.  They return NULL for an unknown kind. */
const char *say_proof(const char *proof);
const char *say_attention(const json_t *item);

/* Adds the provider and the model, such as "claude/sonnet", or nothing for NULL. */
void add_binding(struct buf *, const json_t *binding);
/* Adds the step, with its agent and its worker: "coding: claude/sonnet on worker 1". */
void add_intent(struct buf *, const json_t *intent);
/* Describes a wait from `tc-ledger schedule`, such as "waiting for a free slot". */
void add_wait(struct buf *, const char *wait);
/* Describes an item of a task's `attention`: "these tests no longer run (tests_gone): t1". */
void add_attention(struct buf *, const json_t *item);
/* Adds the text as one paragraph, with a single space for each run of white space. */
void add_flowed(struct buf *, const char *text);
/* Adds the first `most` strings of an array, and says how many more there are. */
void add_some(struct buf *, const json_t *strings, size_t most);

#endif
