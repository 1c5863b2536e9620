/*
 * Decides which commits `tc-run reject` and `tc-run rebase` take off a run's branch.
 *
 * The request's `commits` lists the branch since the run's base, oldest first.  Each entry is
 * the words "COMMIT TREE PARENT PARENT-TREE RUN TASK", where RUN and TASK come from the
 * commit's trailers and may be absent.  To reject, the request names the task in `rejected`.
 * To rebase, it names the new base in `onto`, and lists in `missing` the commits whose
 * changes the new base lacks.  If `onto` does not descend from the run's base, `leavesBase`
 * is true, and `commits` begins with the commits of tasks that had been merged into the old
 * base.
 *
 * In the answer, `target` is the commit that the branch is reset to, if it moves.  `carry` is
 * a word list of people's commits to reapply there, in order, and `again` is a word list of
 * the tasks that have to land again.  `event` is the run.rewound event, to which the caller
 * adds the branch's new position.  Any `receipts` have to be journalled before that event.
 * The status is EXIT_NO if the rejected task has not landed and is not waiting to land again.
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

/* The request also has to hold the `events` that standing_decide() needs. */
json_t *rewind_decide(const json_t *request, struct status *);

#endif
