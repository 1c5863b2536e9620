/*
 * Describes an event in one line for people.  The line is not yet escaped for a terminal.  An event
 * of an unknown type gets an empty line.
 */
#ifndef TC_NARRATE_H
#define TC_NARRATE_H

#include "base/json.h"
#include "view/canvas.h"

/* How important an event is.  Each view shows the events of a certain weight or more. */
enum weight {
	WEIGHT_DETAIL,   /* decisions, heartbeats and the quick steps */
	WEIGHT_PROGRESS, /* the start of a slow step */
	WEIGHT_OUTCOME,  /* the result of a slow step */
};

struct narration {
	struct buf text;
	enum weight weight;
	enum ink ink;
};

/* Accepts an event or one of the overview's remarks.  The caller releases the text. */
struct narration narrate(const json_t *event);

#endif
