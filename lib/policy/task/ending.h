/* What the end of each kind of step does to a task's story. */
#ifndef TC_ENDING_H
#define TC_ENDING_H

#include "policy/task/story.h"

/* The story's heads are the receipt's by now.  It borrows from the receipt. */
void ending_fold(struct story *, const json_t *receipt);

#endif
