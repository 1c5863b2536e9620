/* Turns a CLI's JSON events into a readable log of what the agent says and does. */
#ifndef TC_COMMENTARY_H
#define TC_COMMENTARY_H

#include "base/json.h"

/* Initialise it to { 0 }. The caller may empty `text` at any time, and has to release it. */
struct commentary {
	struct buf text;
	bool mid_line; /* the text added last did not end with a newline */
};

/* Adds the agent's words as they are, a tool call as "> TOOL: WHAT", and an error as "! WHY". */
void commentary_add_event(struct commentary *, const json_t *event);
void commentary_add_line(struct commentary *, const char *bytes, size_t length);

#endif
