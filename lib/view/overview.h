/*
 * What the views know: the journal's events folded, one at a time, into its runs and their
 * tasks.  It decides nothing, and needs no event to be there, since it may be shown a piece.
 * It keeps a reference to each event that it names.
 */
#ifndef TC_OVERVIEW_H
#define TC_OVERVIEW_H

#include "base/json.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_task(task, run) \
	for (struct task_view *task = (run)->tasks; \
	     task && task < (run)->tasks + (run)->task_count; task++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* What needs a person most comes first. */
enum standing {
	TASK_QUARANTINED,
	TASK_BLOCKED,
	TASK_STOPPED,    /* begun, in a run that nothing holds */
	TASK_UNFINISHED, /* begun, and the events say no more */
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
	/* These are waits, and no part of a task's time. */
	DOING_QUEUE,
	DOING_AWAIT_TURN, /* a slot, or a baseline */
	DOING_AWAIT_TASK,
	DOING_AWAIT_PROVIDER,
	ACTIVITY_COUNT,
};

/* In seconds on the run's own clock, which starts at 0 and stands still between sessions. */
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
	json_t *intent;  /* of the step in hand */
	json_t *park;    /* that it is waiting out */
	json_t *halt;    /* what quarantined or blocked it */
	json_t *failure; /* the last one */
	json_t *commit;  /* the receipt that made it green; it has no commit if none was needed */
	json_t *rewind;  /* what took its commit off the branch, until it takes a step */
	json_t
	    *facts; /* the latest workspace, workRef, savedRef, account, claim, hint, proofNote */
	json_t *rungs;
	json_t *rescue;        /* the fix.rung that turned its gate green */
	bool fix_was_empty;    /* the last fixer left the tree as it found it */
	char *wait;            /* as the scheduler says it: "slot", "dependency:TASK" */
	size_t queue_position; /* from 1, or 0 */
	long long ready_seq;   /* which orders the queue */
	bool lacks_workspace;
	json_t *ignored;      /* the files in its workspace that will not land */
	json_t *kept_ignored; /* such a list for each workspace that it has given up */
	struct stretch *stretches;
	size_t stretch_count;
	bool stretch_is_open;
};

struct run_view {
	char *id;
	json_t *started; /* of the last session, as are the next two */
	json_t *ended;
	json_t *intent;
	json_t *baseline; /* its receipt */
	json_t *opening;  /* its intent */
	json_t *delivery; /* the receipts of land, push and replan, by step */
	json_t *rewind;   /* the last run.rewound */
	json_t *flaky;    /* as keys, the tests and checks that gave both results */
	json_t *outages;  /* by provider, as fold_run.c explains */
	json_t *lost;     /* the receipts of the jobs that workers lost */
	struct bill probes;
	bool one_at_a_time;
	bool in_session, awaits_start;
	bool awaits_proof;  /* no session has begun since a rewind, or since a baseline did */
	bool is_landed;     /* --land has brought every commit into the checkout */
	double first, last; /* instants: the first event, and the last of a session */
	double idle;        /* seconds between sessions */
	struct task_view *tasks;
	size_t task_count;
	json_t *task_numbers;
	size_t *queue; /* the numbers of the tasks in the merge queue, first to last */
	size_t queue_length;
	json_t *parks; /* provider: the latest event of its park */
};

struct overview {
	struct run_view *runs;
	size_t run_count;
	bool has_schedule; /* a decision of `tc-ledger schedule` has been seen */
	json_t *remarks;   /* what the last event showed but did not say, for narrate() */
	/* Set by the caller. */
	const json_t *running;    /* true, false or NULL: whether a tc-run holds it */
	bool is_merged;           /* the checkout's HEAD has all of the branch */
	bool has_moved;           /* it has commits that the branch lacks */
	bool is_unproved;         /* the branch has a tip that no gate has seen */
	const json_t *last_lines; /* by task: the last line in the log of its call, or NULL */
	const char *folder;       /* where the reader stands, or NULL */
	const char *trust;        /* "unverified", "damaged" or NULL */
	double now;
};

void overview_add(struct overview *, json_t *event);
/* After the last event: the steps of a run that is held last until now. */
void overview_finish(struct overview *);
void overview_release(struct overview *);

/* Whether it is going, as far as can be told. */
bool run_is_live(const struct overview *, const struct run_view *);
/* Its last run.started, or before the first the baseline's intent, or NULL. */
const json_t *run_start(const struct run_view *);
int run_commits(const struct run_view *);
double run_seconds(const struct run_view *);
/* Its probes count as calls. */
struct bill run_bill(const struct run_view *);
/* Whether the bill has an amount to show, even if that is $0.00. */
bool bill_is_priced(struct bill);
/* Returns NAME for the wait "provider:NAME", and NULL for any other wait or for NULL. */
const char *awaited_provider(const char *wait);
enum standing task_standing(
    const struct overview *, const struct run_view *, const struct task_view *);
/* In one activity, or with ACTIVITY_COUNT in all but the waits. */
double task_seconds(const struct task_view *, enum activity);

#endif
