/*
 * How a run stands, as far as tc-run has to know to take it up again or to steer it.
 *
 * `taskIds` are the plan's as the run last read it, and `knownTasks` all that it has ever had.
 * `parked` lists the providers that are waited for, be it at a limit or in an outage.
 * `headSha` is the last commit that the branch has to hold.  `commits` has each task's latest
 * commit, whether or not a rewind has taken it off since.  `rewound` is true from a run.rewound
 * until the next session, and `oldHead`, `branchHead` and `savedRef` are then that event's.
 * `provedHead` is the last tip that a session began on or landed.  `toLandAgain` are the tasks
 * that a rewind has taken off and nobody has rejected; `droppedNames` are those of them whose
 * commits wait, and which the plan no longer has.  `finishedAt` is given if the last session left
 * the plan's tasks nothing to do.
 */
#ifndef TC_STANDING_H
#define TC_STANDING_H

#include "base/json.h"

#define STANDING_PRINTS \
	"started runId repo baseHead headSha gate setup command taskIds knownTasks landed rewritten " \
	"quarantined skipped parked commits commit rewound oldHead branchHead savedRef droppedNames rewrittenNames " \
	"finishedAt provedHead landedCommits toLandAgain"

/* It reads the events of these types, and the lines that hold one of these. */
#define STANDING_TYPES \
	"run.started run.ended run.rewound park.parked park.woken task.quarantined task.released " \
	"task.skipped"
#define STANDING_NEEDLES "\"commit\":", "\"taskIds\":", "\"already_done\"", "\"step\":\"probe\""

/*
 * From the request's `events`, and its `taskHashes` as the plan has them now.  With a `taskId`,
 * `commit` is that task's.
 */
json_t *standing_decide(const json_t *request, struct status *);

#endif
