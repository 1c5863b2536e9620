/* What an agent says and does, as lines for its log, from its CLI's events. */
#ifndef TC_COMMENTARY_H
#define TC_COMMENTARY_H

#include "base/json.h"

/* Starts as { 0 }.  Its owner empties and releases `text`. */
struct commentary {
	struct buf text;
	bool mid_line; /* the last thing added was a piece of a message */
};

/* Adds the agent's words as they are, a tool call as "> TOOL: WHAT", and an error as "! WHY". */
void commentary_add_event(struct commentary *, const json_t *event);
void commentary_add_line(struct commentary *, const char *bytes, size_t length);

#endif
