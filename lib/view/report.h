/* What the views say of a run or of a task, whether they draw it or print it as JSON. */
#ifndef TC_REPORT_H
#define TC_REPORT_H

#include "view/canvas.h"
#include "view/overview.h"

#define REPORT_PRINTS \
	"runId taskId status reason failureClass attempts parks calls costUsd unpricedCalls seconds " \
	"step resetAt commit review rungs notProven failedCheck failingIds findings outOfScope " \
	"evidence logFile workspace workRef next verified waitsFor queuePosition ignored " \
	"proof provenBy attention account claim hint tokens proofNote worker lost"

/* A task in its place.  All is lent by the overview. */
struct subject {
	const struct overview *overview;
	const struct run_view *run;
	const struct task_view *task;
	enum standing standing;
	/* Only while the run is going and the task has not ended. */
	const char *wait;
	size_t queue_position;
};

struct subject subject_of(
    const struct overview *, const struct run_view *, const struct task_view *);
/*
 * The run's tasks by standing, then by place in the queue, then as they were met.  The last is
 * followed by one with no task.  The caller frees the array.
 */
struct subject *subjects_of(const struct overview *, const struct run_view *);

const char *standing_name(enum standing);
enum ink standing_ink(enum standing);
/* The event that best says what went wrong, or NULL. */
const json_t *subject_failure(const struct subject *);
/* Why it stopped, as the journal has it, or NULL. */
const char *subject_reason(const struct subject *);
/* Whether it is quarantined, blocked or past its stop-loss, so that it needs a person. */
bool subject_is_held(const struct subject *);
/* Whether it is quarantined with a question, which is then its account. */
bool subject_asks(const struct subject *);
/* Its agent's last words about its work, or NULL. */
const char *subject_account(const struct subject *);
/*
 * The attention that is reason to read its commit, in an array.  A flake is left out, as it tells
 * of a test and not of the commits that met it.
 */
json_t *subject_attention(const struct subject *);
bool subject_is_to_read(const struct subject *);
/* The path of its workspace while it holds one, or NULL. */
const char *subject_workspace(const struct subject *);
/* The ignored files that its agents wrote: a {folder, files} for each workspace that had some. */
json_t *subject_ignored(const struct subject *);
/* Adds why it stopped, what it is doing, what it waits for or what it landed as. */
void add_state(struct buf *, const struct subject *);
/* A wait of `tc-ledger schedule`, with what the run knows of a provider that is waited for. */
void add_wait_in_run(struct buf *, const struct run_view *, const char *wait);
/* A {worker, lostJobs, reason, evidence, unfit} for each that has lost a job, with its last loss.
 */
json_t *run_losses(const struct run_view *);
/* "running", "ended", "stopped", "refused", "broken", "cut off" or "unknown". */
const char *run_state(const struct overview *, const struct run_view *);
/* That in words, with its time. */
void add_liveness(struct buf *, const struct overview *, const struct run_view *);
/* "$1.20, and 2 calls unpriced". */
void add_bill(struct buf *, struct bill);
/* The same, and the tokens if any were counted. */
void add_whole_bill(struct buf *, struct bill);
/* "1 quarantined, 3 green". */
void add_counts(struct buf *, const struct overview *, const struct run_view *);

/* A line of `show --json`, with REPORT_PRINTS. */
json_t *subject_json(const struct subject *);

#endif
