/* The last lines of an output as a terminal would leave them: no colour, spinner or NUL. */
#ifndef TC_SCREEN_H
#define TC_SCREEN_H

#include "base/memory.h"

#define SCREEN_LINES 256
#define auto_screen __attribute__((cleanup(screen_release)))

/* Starts as { 0 }.  Blank lines are left out, and a curly apostrophe is made straight. */
struct screen {
	char *lines[SCREEN_LINES];
	size_t count;
	bool is_whole; /* no earlier line was dropped */
};

void screen_fill(struct screen *, const char *bytes, size_t length);
void screen_release(struct screen *);

#endif
