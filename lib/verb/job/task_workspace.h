/*
 * A task's own workspace, which tasks/TASK/workspace leads to while the task has one.  Between
 * jobs our index of it describes exactly the task's tree.
 */
#ifndef TC_TASK_WORKSPACE_H
#define TC_TASK_WORKSPACE_H

#include "filter/filter.h"
#include "verb/job/snapshot.h"

#define WORKSPACE_PRINTS \
	"outcome baseHead baseTree taskHead branchHead branchTree workspace workspaceTree workRef " \
	"savedRef failureClass outOfScope exitCode bytesSent"

extern const struct field workspace_fields[];

/* `tc-park workspace`: the steps that need the task's workspace and no agent. */
json_t *workspace_step(const struct call *, const json_t *request, struct status *);

/* Whether the task has one; it may have been damaged. */
bool task_workspace_find(const struct job *, struct workspace *);
/* It holds the task's tree.  With the request's `restore`, all else in it is saved and undone. */
bool task_workspace_open(const struct job *, struct workspace *, struct status *);
/* Has a worker do a job on the task's tree.  A workspace here would fall behind, so it is given up.
 */
json_t *task_send_job(const struct job *, const char *kind, struct status *);
/* Takes a snapshot, and makes that the task's work. */
bool task_workspace_note(
    const struct job *, const struct workspace *, struct snapshot *, struct status *);

#endif
