/*
 * The lines of a journal and the hash chain through them.
 *
 * A line's `sum` is the SHA-256 of the sum before it and of the line up to ,"sum":".
 * Every line that we write opens with schema_version, seq, ts and type in that order,
 * and chain_follow() parses only the first of each shape.  A line laid out in any other
 * way is parsed, and passes if its own bytes or its compact form have the right sum.
 */
#ifndef TC_CHAIN_H
#define TC_CHAIN_H

#include "base/digest.h"
#include "base/json.h"
#include "policy/journal/shapes.h"

/* The end of the chain so far.  Start with chain_start(). */
struct chain {
	long long seq;
	struct digest sum;
};

struct chain chain_start(void);
/* The end of the chain at a stored event. */
bool chain_resume(struct chain *, const json_t *event, struct status *);

/*
 * Moves over a line if it is the next one and holds a sound event.  `type` gets where the name
 * of its type starts, or NULL if the layout is not ours: no search of such a line can be trusted.
 */
bool chain_follow(struct chain *, struct shapes *, const char *line, size_t length,
    const char **type, struct status *);
/* Parses a line and checks the event in it, but not its place in the chain. */
json_t *chain_parse(const char *line, size_t length, struct status *);

/* Whether a last line with no newline stops short of a whole event, so that it never counted. */
bool chain_is_torn(const char *line, size_t length);

/* Adds a checked event as the next line, newline and all, and returns it as it is stored. */
json_t *chain_extend(struct chain *, const json_t *event, double now, struct buf *line);

#endif
