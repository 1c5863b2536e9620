/*
 * What `reject` and `rebase` take off a run's branch.
 *
 * `commits` is the branch since the run's base, oldest first, each as the words
 * "COMMIT TREE PARENT PARENT-TREE RUN TASK", of which the last two are its trailers, if it has
 * them.  A request has `rejected`, a task; or `onto`, a commit, and `missing`, those of the
 * branch whose change that commit lacks.  If `onto` does not descend from the run's base,
 * `leavesBase` is true, and `commits` begins with those of tasks that the base had taken in.
 *
 * The answer has the `target` that the branch goes back to, if it moves, and two word lists: the
 * commits of people to `carry` over to it, in order, and the tasks to land `again`.  `event` is
 * the run.rewound but for where the branch then is.  Any `receipts` go into the journal before it.
 * The answer is no if the task to reject has not landed, and does not wait to land again.
 */
#ifndef TC_REWIND_H
#define TC_REWIND_H

#include "base/json.h"

#define REWIND_PRINTS "target carry again event receipts"

/* clang-format off */
#define REWIND_FIELDS \
	{ "commits", FIELD_STRINGS }, \
	{ "rejected", FIELD_STRING }, \
	{ "hint", FIELD_STRING }, \
	{ "onto", FIELD_STRING }, \
	{ "leavesBase", FIELD_FLAG }, \
	{ "missing", FIELD_STRINGS }
/* clang-format on */

/* The request also has the `events` that standing_decide() needs. */
json_t *rewind_decide(const json_t *request, struct status *);

#endif
