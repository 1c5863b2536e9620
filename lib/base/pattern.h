/*
 * PCRE2 patterns that match arbitrary bytes.  A pattern is compiled when it is first used, so a
 * table of patterns costs nothing at start-up.  The compiled code belongs to the struct.
 *
 * Matching has a fixed budget of steps and memory at each starting position.  A search that exceeds
 * the budget finds nothing and replaces nothing, even if a match exists.  A caller that relies on
 * there being no match must compare pattern_give_ups() before and after the search.
 */
#ifndef TC_PATTERN_H
#define TC_PATTERN_H

#include "base/memory.h"

#define PATTERN_GROUPS 24

/* Declare a pattern as: static struct pattern name = { "source" }; */
struct pattern {
	const char *source;
	void *code;
};

/* The spans point into the subject.  Group 0 is the whole match, and an unset group is NULL. */
struct match {
	struct span {
		const char *start;
		size_t length;
	} group[PATTERN_GROUPS];
};

/*
 * Compiles a pattern that a user supplied, so that a syntax error can be reported.  Built-in
 * patterns need no such call: an error in one is a bug, and aborts the program at first use.
 */
bool pattern_compile(struct pattern *, struct status *);
void pattern_release(struct pattern *);
/* `match` may be NULL. */
bool pattern_find(struct pattern *, const char *subject, size_t length, struct match *match);
bool pattern_matches(struct pattern *, const char *string);
/* Returns the span of the group (?<name>...), which is unset if the pattern has no such group. */
struct span pattern_group(const struct pattern *, const struct match *, const char *name);
/* Returns a copy, which the caller frees, or NULL for an unset span. */
char *span_string(struct span);
/* Adds the subject with every match replaced.  In the replacement, $1 stands for group 1. */
void pattern_replace(
    struct pattern *, const char *subject, size_t length, const char *replacement, struct buf *);
/* Returns how many searches in this process have exceeded their budget. */
unsigned long pattern_give_ups(void);

#endif
