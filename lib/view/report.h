/*
 * Facts and phrases about a run or a task, shared by the terminal, Markdown and JSON views.
 * Strings and const JSON values are lent by the overview, and other JSON results belong to the
 * caller.  The add_ functions append text that is not yet escaped for a terminal.
 */
#ifndef TC_REPORT_H
#define TC_REPORT_H

#include "view/canvas.h"
#include "view/overview.h"

#define REPORT_PRINTS \
	"runId taskId status reason failureClass attempts parks calls costUsd unpricedCalls seconds " \
	"step resetAt commit review rungs notProven failedCheck failingIds findings outOfScope " \
	"evidence logFile workspace workRef next verified waitsFor queuePosition ignored " \
	"proof provenBy attention account claim hint tokens proofNote worker lost"

/* A task together with its run and its state.  Every pointer is lent by the overview. */
struct subject {
	const struct overview *overview;
	const struct run_view *run;
	const struct task_view *task;
	enum standing standing;
	/* These are set only while the run is going and the task has not ended. */
	const char *wait;
	size_t queue_position;
};

struct subject subject_of(
    const struct overview *, const struct run_view *, const struct task_view *);
/*
 * Returns the run's tasks, sorted by standing, then with questions first, then by position in the
 * queue, then in order of appearance.  An entry whose `task` is NULL ends the array, which the
 * caller frees.
 */
struct subject *subjects_of(const struct overview *, const struct run_view *);

const char *standing_name(enum standing);
enum ink standing_ink(enum standing);
/* Returns the event that best explains what went wrong, or NULL. */
const json_t *subject_failure(const struct subject *);
/* Returns the journal's code for why the task stopped, or NULL. */
const char *subject_reason(const struct subject *);
/* Whether the task is quarantined, blocked or past its stop-loss, and so needs a person. */
bool subject_is_held(const struct subject *);
/* Whether the task is quarantined with a question.  subject_account() then returns the question. */
bool subject_asks(const struct subject *);
/* Returns what the task's agent last said about its work, or NULL. */
const char *subject_account(const struct subject *);
/*
 * Returns an array of the reasons to read the task's commit.  A flaky test is a reason only if the
 * task was proven by that test, and not if the task merely ran into it.
 */
json_t *subject_attention(const struct subject *);
bool subject_is_to_read(const struct subject *);
/* Returns the path of the task's workspace while it holds one, or NULL. */
const char *subject_workspace(const struct subject *);
/* Returns a {folder, files} for each workspace in which the task's agents wrote ignored files. */
json_t *subject_ignored(const struct subject *);
/* Adds why the task stopped, what it is doing, what it waits for, or the commit it landed as. */
void add_state(struct buf *, const struct subject *);
/* Like add_wait(), but also says whether an awaited provider is rate-limited or down. */
void add_wait_in_run(struct buf *, const struct run_view *, const char *wait);
/*
 * Returns a {worker, lostJobs, reason, evidence, unfit} for each worker that has lost a job.  The
 * last three members describe its latest loss.
 */
json_t *run_losses(const struct run_view *);
/* Returns "running", "ended", "stopped", "refused", "broken", "cut off" or "unknown". */
const char *run_state(const struct overview *, const struct run_view *);
/* Adds the run's state in words and, unless it is running, the time of its last event. */
void add_liveness(struct buf *, const struct overview *, const struct run_view *);
/* Adds a phrase such as "$1.20 for 3 calls, and 2 calls unpriced". */
void add_bill(struct buf *, struct bill);
/* Like add_bill(), but also adds the tokens if any were counted. */
void add_whole_bill(struct buf *, struct bill);
/* Adds a phrase such as "1 quarantined, 3 green". */
void add_counts(struct buf *, const struct overview *, const struct run_view *);

/* Returns a line of `show --json`, whose fields are those of REPORT_PRINTS. */
json_t *subject_json(const struct subject *);

#endif
