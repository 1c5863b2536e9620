/*
 * The shapes of lines that passed a full check, so that others like them need no parse.
 *
 * A shape is a compact line with a gap for each value that event_check() judges by its kind
 * alone: a string that is not empty, a small whole number, a fraction, a time.  Every key, and
 * every other value, has to be the same byte for byte.  So a line that fits a shape is compact
 * JSON, and holds an event that is as sound as the one that the shape was taken from.
 *
 * Memory is bounded: a set that is full starts again.  Not fitting says nothing about a line.
 */
#ifndef TC_SHAPES_H
#define TC_SHAPES_H

#include "base/memory.h"

struct shape_piece;

/* Starts as { 0 }. */
struct shapes {
	struct shape_piece *pieces;
	size_t count;
	struct buf text;
	char last_instant[32]; /* known to be good; the events of one write often share it */
};

/* Both take a run of whole members from a line, with the comma before the first. */
void shapes_learn(struct shapes *, const char *members, size_t length);
bool shapes_fit(struct shapes *, const char *members, size_t length);
void shapes_release(struct shapes *);

#endif
