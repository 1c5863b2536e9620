/*
 * A fair readers-writer lock between processes.  A turn is either shared or exclusive, and turns
 * are granted in the order of request, so no process starves.  flock(2) and fcntl(2) promise no
 * such order on their own.  A turn is held through fcntl(2) locks, so the kernel ends it when its
 * holder dies.
 */
#ifndef TC_TURN_H
#define TC_TURN_H

#include <stdint.h>

#include "base/status.h"

#define auto_turn __attribute__((cleanup(turn_end)))

/* Initialise with { .fd = -1 }. */
struct turn {
	int fd;
	int64_t entries; /* how many turns had begun, including this one */
	bool met_others;
};

/* Waits for the turn.  All processes must name the same file, which is created if it is missing. */
bool turn_take(struct turn *, const char *file, bool alone, struct status *);
/* Whether any other turn has overlapped this one so far. */
bool turn_had_company(const struct turn *);
void turn_end(struct turn *);

#endif
