/* In `A && B`, a red A means that B never ran, and no report says so. */
#ifndef TC_CHAINED_H
#define TC_CHAINED_H

#include "base/memory.h"

/*
 * Whether red tests may have kept the rest of a chain from running: in the command, which
 * may be NULL, or in one that the plain output echoes.  `reports` is how many runs it holds.
 */
bool chain_was_cut_short(const char *command, const struct buf *plain, long reports);

#endif
