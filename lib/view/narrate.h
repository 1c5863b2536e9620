/* An event as one line that a person can read. */
#ifndef TC_NARRATE_H
#define TC_NARRATE_H

#include "base/json.h"
#include "view/canvas.h"

/* A view shows the events of some weight or more. */
enum weight {
	WEIGHT_DETAIL,   /* decisions, heartbeats and the quick steps */
	WEIGHT_PROGRESS, /* a slow step begins */
	WEIGHT_OUTCOME,  /* what came of one */
};

struct narration {
	struct buf text;
	enum weight weight;
	enum ink ink;
};

/* Of an event or of one of the overview's remarks.  The caller releases the text. */
struct narration narrate(const json_t *event);

#endif
