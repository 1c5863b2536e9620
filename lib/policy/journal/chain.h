/*
 * The format of a journal's lines, and the hash chain that links them.
 *
 * A line's `sum` is the SHA-256 of the previous sum followed by the line up to ,"sum":".
 * Every line that we write opens with schema_version, seq, ts and type in that order.  For
 * such lines chain_follow() parses only the first of each shape (see shapes.h).  A line with
 * any other layout is always parsed, and passes if its own bytes or its compact form have the
 * right sum.  A chain is a plain value, and the caller owns the events that are returned.
 */
#ifndef TC_CHAIN_H
#define TC_CHAIN_H

#include "base/digest.h"
#include "base/json.h"
#include "policy/journal/shapes.h"

/* The seq and the sum of the last line.  chain_start() gives the value for an empty journal. */
struct chain {
	long long seq;
	struct digest sum;
};

struct chain chain_start(void);
/* Sets the chain to continue after an event that was read from a journal. */
bool chain_resume(struct chain *, const json_t *event, struct status *);

/*
 * Advances the chain over a line, if the line is the next one and holds a valid event.
 * `type` is set to the start of the type's name within the line.  It is set to NULL if the
 * line does not have our layout, in which case the caller has to parse the line and cannot
 * search its bytes.
 */
bool chain_follow(struct chain *, struct shapes *, const char *line, size_t length,
    const char **type, struct status *);
/* Parses a line and checks the event in it, but not its place in the chain. */
json_t *chain_parse(const char *line, size_t length, struct status *);

/* Whether a last line without a newline is an incomplete write, which was never acknowledged. */
bool chain_is_torn(const char *line, size_t length);

/*
 * Appends an event to `line` as the journal's next line, with its newline, and returns the
 * event as stored.  The event has to have passed event_check().
 */
json_t *chain_extend(struct chain *, const json_t *event, double now, struct buf *line);

#endif
