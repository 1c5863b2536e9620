/*
 * The model behind the views: the journal's events, folded one at a time into runs and their tasks.
 * It makes no decisions.  It tolerates any missing event, since it may be given only a part of a
 * journal.
 *
 * Initialise an overview with { 0 }.  It owns its runs and tasks, and holds a reference to each
 * event that it stores.  Adding an event may move the runs and tasks in memory.  An "intent" is a
 * step.started event, and a "receipt" is the step.ended event that answers it.
 */
#ifndef TC_OVERVIEW_H
#define TC_OVERVIEW_H

#include "base/json.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_task(task, run) \
	for (struct task_view *task = (run)->tasks; \
	     task && task < (run)->tasks + (run)->task_count; task++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A task's state.  The states that most need a person come first. */
enum standing {
	TASK_QUARANTINED,
	TASK_BLOCKED,
	TASK_STOPPED,    /* begun, in a run that no process is running */
	TASK_UNFINISHED, /* begun, and the journal does not show whether the run is going */
	TASK_PARKED,
	TASK_RUNNING,
	TASK_PENDING,
	TASK_GREEN,
	TASK_SKIPPED,
	TASK_DROPPED, /* taken out of the plan before it landed */
	STANDING_COUNT,
};

enum activity {
	DOING_CODE,
	DOING_REVIEW,
	DOING_GATE,
	DOING_PARK,
	DOING_OTHER,
	/* These are waits, which do not count towards a task's time. */
	DOING_QUEUE,
	DOING_AWAIT_TURN, /* waiting for a slot or a baseline */
	DOING_AWAIT_TASK,
	DOING_AWAIT_PROVIDER,
	ACTIVITY_COUNT,
};

/*
 * A period of one activity, in seconds on the run's clock.  That clock starts at 0 and stops
 * between sessions.
 */
struct stretch {
	enum activity activity;
	double from, to;
};

struct bill {
	double dollars, tokens;
	int calls;
	int unpriced;
};

struct task_view {
	char *id;
	int attempts, parks; /* since it was last released */
	struct bill bill;
	bool begun, dropped, skipped;
	bool active;     /* it has taken a step in this session, and not halted since */
	json_t *intent;  /* the intent of its current step */
	json_t *park;    /* the event of the park that it is waiting out */
	json_t *halt;    /* the event that quarantined or blocked it */
	json_t *failure; /* the event of its last failure */
	json_t *commit;  /* the receipt that made it green, even if it needed no commit */
	json_t *rewind;  /* the event that took its commit off the branch, until its next step */
	/* The latest workspace, workRef, savedRef, account, claim, hint and proofNote. */
	json_t *facts;
	json_t *rungs;
	json_t *rescue;        /* the fix.rung that turned its gate green */
	bool fix_was_empty;    /* the last fixer left the tree as it found it */
	char *wait;            /* in the scheduler's words, such as "slot" or "dependency:TASK" */
	size_t queue_position; /* counted from 1, or 0 if it is not queued */
	long long ready_seq;   /* the seq at which it became ready, which orders the queue */
	bool lacks_workspace;
	json_t *ignored;      /* the files in its workspace that will not land */
	json_t *kept_ignored; /* one such list for each workspace that it has given up */
	struct stretch *stretches;
	size_t stretch_count;
	bool stretch_is_open;
};

struct run_view {
	char *id;
	json_t *started; /* the last session's run.started */
	json_t *ended;
	json_t *intent;
	json_t *baseline; /* the baseline's receipt */
	json_t *opening;  /* the baseline's intent */
	json_t *delivery; /* the receipts of land, push and replan, by step */
	json_t *rewind;   /* the last run.rewound */
	json_t *flaky;    /* the set of tests and checks that both passed and failed */
	json_t *outages;  /* by provider, as fold_run.c explains */
	json_t *lost;     /* the receipts of the jobs that workers lost */
	struct bill probes;
	bool one_at_a_time;
	bool in_session, awaits_start;
	bool awaits_proof;  /* no run.started has followed a rewind or an unfinished baseline */
	bool is_landed;     /* --land has brought every commit into the checkout */
	double first, last; /* the instants of the first event and the last within a session */
	double idle;        /* seconds between sessions */
	struct task_view *tasks;
	size_t task_count;
	json_t *task_numbers;
	size_t *queue; /* the numbers of the tasks in the merge queue, first to last */
	size_t queue_length;
	json_t *parks; /* maps each parked provider to the latest event of its park */
};

struct overview {
	struct run_view *runs;
	size_t run_count;
	bool has_schedule; /* a decision of `tc-ledger schedule` has been seen */
	json_t *remarks;   /* changes that the last event implied, as events for narrate() */
	/* The caller sets these members, and they are borrowed. */
	const json_t *running;    /* whether a tc-run holds the run; NULL if that is unknown */
	bool is_merged;           /* the checkout's HEAD has all of the branch */
	bool has_moved;           /* the checkout has commits that the branch lacks */
	bool is_unproved;         /* the gate has not run on the tip of the branch */
	const json_t *last_lines; /* maps a task to the last line of its agent's log, or is NULL */
	const char *folder;       /* the user's current folder, or NULL */
	const char *trust;        /* "unverified", "damaged" or NULL */
	double now;
};

void overview_add(struct overview *, json_t *event);
/* Call it after the last event.  It extends the open steps of a held run to `now`. */
void overview_finish(struct overview *);
void overview_release(struct overview *);

/* Whether the run is going.  If `running` is NULL, this is inferred from the events. */
bool run_is_live(const struct overview *, const struct run_view *);
/* Returns the last run.started or, if there is none yet, the baseline's intent or NULL. */
const json_t *run_start(const struct run_view *);
int run_commits(const struct run_view *);
double run_seconds(const struct run_view *);
/* Sums the bills of the run's tasks and probes. */
struct bill run_bill(const struct run_view *);
/* Whether the bill has an amount to show, even if that is $0.00. */
bool bill_is_priced(struct bill);
/* Returns NAME for the wait "provider:NAME", and NULL for any other wait or for NULL. */
const char *awaited_provider(const char *wait);
enum standing task_standing(
    const struct overview *, const struct run_view *, const struct task_view *);
/* Returns the time spent in one activity or, for ACTIVITY_COUNT, in all that are not waits. */
double task_seconds(const struct task_view *, enum activity);

#endif
