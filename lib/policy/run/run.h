/*
 * The scheduler's model of a run: the plan's tasks, updated by one journal event at a time,
 * so that a decision does not get slower as the journal grows.  Most of a task's events are
 * dropped when it lands.  This module decides nothing; schedule.h does.  The run holds its
 * own references to entries and events, and the query functions return borrowed values.
 */
#ifndef TC_RUN_H
#define TC_RUN_H

#include "policy/task/request.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_run_task(task, run) \
	for (struct run_task *task = (run)->tasks; task < (run)->tasks + (run)->task_count; task++)
/* NOLINTEND(bugprone-macro-parentheses) */

/*
 * The task's next step according to policy/task/next.c, cached with the parts of its state
 * that the scheduler needs.  It borrows from the task's events.
 */
struct outlook {
	const struct transition *next; /* NULL if the outlook is out of date */
	const char *base, *base_tree, *tree;
	const char *provider;
	struct shown shown;
	json_t *proofs; /* the only member that is owned */
	long long ready_seq;
	int serial;
	bool was_resolved;
	bool is_said_done;
};

/* Why a task is waiting. */
struct wait {
	const char *what; /* such as "slot" or "dependency"; NULL if it is not waiting */
	const char *whom; /* the task or provider that it waits for, or NULL */
};

struct run_task {
	const char *id;
	json_t *entry;                         /* its line of `tc-manifest tasks` */
	json_t *ordering_scopes;               /* the result of scopes_that_order() */
	json_t *events;                        /* its own events, and those of its sessions */
	struct run_task **blocked_by, **after; /* both arrays end with NULL */
	/* Only the tasks before this one can still overlap its scope. */
	struct run_task *may_overlap;
	bool begun; /* it has a base commit */
	bool landed;
	bool skipped;
	bool set_aside;      /* it is skipped or quarantined */
	long long landed_at; /* the seq of the event by which it last landed */

	/* The members below describe the current session only. */
	struct outlook outlook;
	enum step last_step;
	json_t *intent; /* the intent of `last_step` */
	bool running;
	bool stopped;    /* its result has been reported */
	bool was_idle;   /* it was idle, so a person may have edited its workspace */
	bool has_waited; /* it waited for a provider, and counts as idle once the wait ends */
	bool has_workspace;
	bool in_queue, told_in_queue;
	long long joined_at; /* the seq at which it joined the merge queue, or 0 */
	struct wait wait;
	char *told_wait;
};

struct run {
	struct run_task *tasks; /* in wave order */
	size_t task_count;
	json_t *task_numbers;
	const char *id;
	struct run_facts facts;
	json_t *head;        /* the last event that gave the branch's position */
	json_t *last_commit; /* the last commit to land, or the session's starting commit */
	json_t *own_heads;   /* the set of commits that the run has made or seen on the branch */
	json_t *baselines;   /* maps "PROOF-HASH TREE" to the id of that tree's proof */
	json_t *last_proof;  /* the id of the most recent proof */
	bool has_tried_baseline;
	json_t *opening;       /* the request's `opening`, until that session has started */
	long long opened_at;   /* the seq at which the opening was requested */
	json_t *probing;       /* maps a probe's name to its last, still unfilled receipt */
	json_t *woken;         /* maps a provider to the seq of its last park that was woken */
	json_t *workers;       /* maps a worker's number to its losses in this session */
	json_t *placed;        /* maps an act's name to the worker whose slot it took */
	json_t *conversations; /* maps a task to the worker that has its coder's conversation */
	double time;           /* the time of the last event */
	long long proofs_to_warm;
};

/*
 * `tasks` is an array of the lines of `tc-manifest tasks`.  The caller has to call
 * run_release() even if this fails.
 */
bool run_init(struct run *, const json_t *tasks, struct status *);
void run_release(struct run *);
/*
 * These two handle a plan that changes during a session.  run_keep_removed() appends to
 * `tasks` each begun task that the new plan lacks, marked as removed.  Once the new run has
 * read the journal, run_carry_over() gives it the state of the old run that the journal does
 * not record.
 */
void run_keep_removed(const struct run *old, json_t *tasks);
void run_carry_over(struct run *, struct run *old);
/* Updates the run from the journal's next event. */
void run_add(struct run *, json_t *event);

struct run_task *run_find(const struct run *, const char *id);
/* Returns the id of the tree's proof under the gate and setup with this hash, or NULL. */
const char *run_baseline(const struct run *, const char *proof_hash, const char *tree);

#endif
