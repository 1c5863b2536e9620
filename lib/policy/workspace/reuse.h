/*
 * Decides whether the files that setup created on one tree can be reused on another tree.
 * They can if the trees differ in nothing that setup was seen to read.
 */
#ifndef TC_REUSE_H
#define TC_REUSE_H

#include "base/json.h"

/* What setup was seen to depend on.  The first two members are sets of paths.  All are borrowed. */
struct setup_inputs {
	const json_t *looked_up;
	const json_t *listed;
	const json_t *copies; /* the plan's `copy` array */
	bool are_whole;       /* false if the record is incomplete, so that any change counts */
};

/* `changes` are the differences between the two trees, as git_changes() lists them. */
bool setup_can_be_reused(struct setup_inputs, const json_t *changes);

#endif
