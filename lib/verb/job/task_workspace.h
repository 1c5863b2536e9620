/*
 * The workspace that a task's agents work in.  While the task has one, the link
 * tasks/TASK/workspace in the run's folder points to it.  Between jobs, our index of the workspace
 * matches the task's tree exactly.  The caller releases the workspace, and owns every result.
 */
#ifndef TC_TASK_WORKSPACE_H
#define TC_TASK_WORKSPACE_H

#include "filter/filter.h"
#include "verb/job/snapshot.h"

#define WORKSPACE_PRINTS \
	"outcome baseHead baseTree taskHead branchHead branchTree workspace workspaceTree workRef " \
	"savedRef failureClass outOfScope exitCode bytesSent"

extern const struct field workspace_fields[];

/* `tc-park workspace`: takes one of the steps that need a workspace but no agent. */
json_t *workspace_step(const struct call *, const json_t *request, struct status *);

/* Whether the task has a workspace.  The workspace that is found may be damaged. */
bool task_workspace_find(const struct job *, struct workspace *);
/*
 * Opens the task's workspace, or makes one at the task's tree if it is missing or damaged.  If the
 * request has `restore`, any edit beyond the task's tree is saved under a ref and undone.
 */
bool task_workspace_open(const struct job *, struct workspace *, struct status *);
/*
 * Sends a job on the task's tree to a worker.  The local workspace is given up first, because it
 * would become out of date.
 */
json_t *task_send_job(const struct job *, const char *kind, struct status *);
/* Takes a snapshot, and points the task's ref `work` at its tree. */
bool task_workspace_note(
    const struct job *, const struct workspace *, struct snapshot *, struct status *);

#endif
