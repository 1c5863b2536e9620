/*
 * Taking turns among processes, in the order of asking, so that nobody waits for ever.  A turn is
 * shared with others, or alone.  It rests on the kernel's locks, and ends however its holder does.
 */
#ifndef TC_TURN_H
#define TC_TURN_H

#include <stdint.h>

#include "base/status.h"

#define auto_turn __attribute__((cleanup(turn_end)))

/* Starts as { .fd = -1 }. */
struct turn {
	int fd;
	int64_t entries; /* how many turns had begun, with this one */
	bool met_others;
};

/* Waits for it.  All who take turns name the same file, which is made if need be. */
bool turn_take(struct turn *, const char *file, bool alone, struct status *);
/* Whether another turn has been going at any time during this one. */
bool turn_had_company(const struct turn *);
void turn_end(struct turn *);

#endif
