/* Detects that a failure of A in `A && B` kept B from running, which no report mentions. */
#ifndef TC_CHAINED_H
#define TC_CHAINED_H

#include "base/memory.h"

/*
 * Whether failed tests may have kept the rest of a chain from running.  The chain may be in
 * `command`, which may be NULL, or be echoed in the output.  `reports` is the number of test
 * reports in the output.
 */
bool chain_was_cut_short(const char *command, const struct buf *plain, long reports);

#endif
