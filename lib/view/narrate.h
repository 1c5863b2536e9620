/* An event as one line that a person can read. */
#ifndef TC_NARRATE_H
#define TC_NARRATE_H

#include "base/json.h"
#include "view/canvas.h"

/* A view shows the events of some weight or more. */
enum weight {
	WEIGHT_DETAIL,   /* decisions, heartbeats and the quick steps */
	WEIGHT_PROGRESS, /* a slow step begins */
	WEIGHT_STORY,    /* what came of one */
};

struct narration {
	struct buf text;
	enum weight weight;
	enum ink ink;
};

/* The caller releases the text. */
struct narration narrate(const json_t *event);

/* A line of `tc-ledger log`.  `name_width` starts at 0, and grows to fit the tasks seen. */
void draw_log_line(struct canvas *, const json_t *event, int *name_width);
/* The same for a run's progress: shorter, and nothing for a detail. */
void draw_progress_line(struct canvas *, const json_t *event, int *name_width);

#endif
