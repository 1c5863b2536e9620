/*
 * Renders the last lines of an output as a terminal would leave them, without colours,
 * overwritten spinners or NULs.  A screen owns its lines until screen_release().
 */
#ifndef TC_SCREEN_H
#define TC_SCREEN_H

#include "base/memory.h"

#define SCREEN_LINES 256
#define auto_screen __attribute__((cleanup(screen_release)))

/* Initialise it to { 0 }. Blank lines are left out, and curly apostrophes are made straight. */
struct screen {
	char *lines[SCREEN_LINES];
	size_t count;
	bool is_whole; /* no earlier line was dropped */
};

void screen_fill(struct screen *, const char *bytes, size_t length);
void screen_release(struct screen *);

#endif
