/*
 * Summarises a run's journal, so that tc-run can resume or steer the run.  The answer has:
 *
 * taskIds         the plan's tasks, as the run last read them
 * knownTasks      every task that the plan has ever had
 * parked          the providers that are waited for, at a rate limit or in an outage
 * headSha         the last commit that the branch has to contain
 * provedHead      the last tip that a session began on or landed
 * commits         each task's latest commit, even if a rewind has taken it off since
 * rewound         true from a run.rewound event until the next session; `oldHead`,
 *                 `branchHead` and `savedRef` are then copied from that event
 * toLandAgain     the tasks that a rewind has taken off and that nobody has rejected
 * droppedNames    those of them that had a commit and are no longer in the plan
 * finishedAt      the time of the run's end, if the plan's tasks have no work left
 */
#ifndef TC_STANDING_H
#define TC_STANDING_H

#include "base/json.h"

#define STANDING_PRINTS \
	"started runId repo baseHead headSha gate setup command taskIds knownTasks landed rewritten " \
	"quarantined skipped parked commits commit rewound oldHead branchHead savedRef droppedNames rewrittenNames " \
	"finishedAt provedHead landedCommits toLandAgain"

/* The caller passes the events of these types, and those whose lines contain one of the needles. */
#define STANDING_TYPES \
	"run.started run.ended run.rewound park.parked park.woken task.quarantined task.released " \
	"task.skipped"
#define STANDING_NEEDLES "\"commit\":", "\"taskIds\":", "\"already_done\"", "\"step\":\"probe\""

/*
 * The request has the `events`, and the `taskHashes` of the plan as it is now.  If it has a
 * `taskId`, the answer's `commit` is that task's commit.
 */
json_t *standing_decide(const json_t *request, struct status *);

#endif
