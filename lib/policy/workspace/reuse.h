/* Whether what setup made on one tree is what it would make on another. */
#ifndef TC_REUSE_H
#define TC_REUSE_H

#include "base/json.h"

/* What setup was seen to depend on.  The first two are sets of paths, and all are lent. */
struct setup_inputs {
	const json_t *looked_up;
	const json_t *listed;
	const json_t *copies; /* an array: the plan's `copy` */
	bool are_whole;       /* if not, nothing can be shown */
};

/* `changes` are those between the two trees, as git_changes() lists them. */
bool setup_can_be_reused(struct setup_inputs, const json_t *changes);

#endif
