/*
 * PCRE2 patterns over any bytes.  A pattern is compiled when it is first used, so a
 * table of them costs nothing at start-up, and lives as long as its struct.  Matching
 * has a fixed budget at each place where it starts.  A search that spends it finds
 * nothing and replaces nothing, which is not to say that nothing was there: whoever
 * concludes from an absence compares pattern_give_ups() before and after.
 */
#ifndef TC_PATTERN_H
#define TC_PATTERN_H

#include "base/memory.h"

#define PATTERN_GROUPS 24

/* Write static struct pattern name = { "source" }. */
struct pattern {
	const char *source;
	void *code;
};

/* Spans lent from the subject; group 0 is the whole match, and an unset group starts at NULL. */
struct match {
	struct span {
		const char *start;
		size_t length;
	} group[PATTERN_GROUPS];
};

/* For a user's pattern.  A fault in one of our own is a bug, and aborts at first use. */
bool pattern_compile(struct pattern *, struct status *);
void pattern_release(struct pattern *);
/* `match` may be NULL. */
bool pattern_find(struct pattern *, const char *subject, size_t length, struct match *match);
bool pattern_matches(struct pattern *, const char *string);
/* The span of (?<name>...) in a match of this pattern; unset if there is none. */
struct span pattern_group(const struct pattern *, const struct match *, const char *name);
/* A copy, or NULL for an unset span. */
char *span_string(struct span);
/* Adds the subject with every match replaced; $1 is a group. */
void pattern_replace(
    struct pattern *, const char *subject, size_t length, const char *replacement, struct buf *);
/* How many searches have ended at a limit so far, with no answer. */
unsigned long pattern_give_ups(void);

#endif
