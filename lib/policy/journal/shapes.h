/*
 * Remembers the shapes of journal lines that passed a full check, so that similar lines can
 * be accepted without being parsed.
 *
 * A shape is a line of compact JSON with a gap for each value that event_check() judges only
 * by its kind: a non-empty string, a small whole number, a fraction or a time.  Every key and
 * every other value has to match byte for byte.  A line that fits a shape is therefore
 * compact JSON, and its event is as valid as the event that the shape was learnt from.
 *
 * Memory is bounded, because a full set is emptied.  A line that fits no shape may still be
 * valid, and has to be parsed.
 */
#ifndef TC_SHAPES_H
#define TC_SHAPES_H

#include "base/memory.h"

struct shape_piece;

/* Initialise it to { 0 }, and free it with shapes_release(). */
struct shapes {
	struct shape_piece *pieces;
	size_t count;
	struct buf text;
	char last_instant[32]; /* a time known to be valid, which the next lines often repeat */
};

/* `members` is a part of a line that consists of whole members, each with its leading comma. */
void shapes_learn(struct shapes *, const char *members, size_t length);
bool shapes_fit(struct shapes *, const char *members, size_t length);
void shapes_release(struct shapes *);

#endif
