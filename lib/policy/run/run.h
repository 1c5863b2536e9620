/*
 * A run as the scheduler knows it: the plan's tasks, and the journal's events folded one at a
 * time, so that a decision costs the same late in the night as early.  This only remembers;
 * schedule.h decides.  A task's events are dropped when it lands.
 */
#ifndef TC_RUN_H
#define TC_RUN_H

#include "policy/task/request.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_run_task(task, run) \
	for (struct run_task *task = (run)->tasks; task < (run)->tasks + (run)->task_count; task++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* What the task's own table asks for next.  It borrows from the task's events. */
struct outlook {
	const struct transition *next; /* NULL if it has to be worked out again */
	const char *base, *base_tree, *tree;
	const char *provider;
	struct shown shown;
	json_t *proofs; /* owned */
	long long ready_seq;
	int serial;
	bool was_resolved;
	bool is_said_done;
};

/* What a task waits for, and whom that is about. */
struct wait {
	const char *what; /* NULL for nothing */
	const char *whom; /* may be NULL */
};

struct run_task {
	const char *id;
	json_t *entry;                         /* its line of the plan */
	json_t *ordering_scopes;               /* as scopes_that_order() gives them */
	json_t *events;                        /* its own, and the sessions' since its first */
	struct run_task **blocked_by, **after; /* each ends with NULL */
	struct run_task *may_overlap; /* one past the last earlier task that could hold its scope */
	bool begun;                   /* it has a base */
	bool landed;
	bool skipped;
	bool set_aside;      /* it is skipped or in quarantine */
	long long landed_at; /* the seq at which it last did */

	/* These last for a session. */
	struct outlook outlook;
	enum step last_step;
	json_t *intent; /* of that step */
	bool running;
	bool stopped;    /* its result has been given */
	bool was_idle;   /* so a person may have been in its workspace */
	bool has_waited; /* for a provider, which comes to the same once that is over */
	bool has_workspace;
	bool in_queue, told_in_queue;
	long long joined_at; /* the seq at which it took its place there, or 0 */
	struct wait wait;
	char *told_wait;
};

struct run {
	struct run_task *tasks; /* in wave order */
	size_t task_count;
	json_t *task_numbers;
	const char *id;
	struct run_facts facts;
	json_t *head;        /* the last event that said where the branch is */
	json_t *last_commit; /* the last that landed, else the one that the session began at */
	json_t *own_heads;  /* commit: true, for each that the run has made or seen on the branch */
	json_t *baselines;  /* "PROOF-HASH TREE": the id of its proof */
	json_t *last_proof; /* the id of the last proof that was made */
	bool has_tried_baseline;
	json_t *opening;       /* of a session that has not yet started, or NULL */
	long long opened_at;   /* the seq at which that was asked for */
	json_t *probing;       /* name: the receipt that its last probe is to complete */
	json_t *woken;         /* provider: the seq of the last park that a probe had woken */
	json_t *workers;       /* number: how it has fared in this session */
	json_t *placed;        /* name: the worker whose slot its last step took */
	json_t *conversations; /* task: the worker that has its coder's conversation */
	double time;           /* of the last event */
	long long proofs_to_warm;
};

/* From lines of `tc-manifest tasks`, which it keeps.  Release the run whether or not this fails. */
bool run_init(struct run *, const json_t *tasks, struct status *);
void run_release(struct run *);
/*
 * For a plan that changes during a session.  The first adds to `tasks` each begun task that has
 * left them, marked as removed.  The second gives a run of the new plan, which has read the
 * journal, all that the journal does not say.
 */
void run_keep_removed(const struct run *old, json_t *tasks);
void run_carry_over(struct run *, struct run *old);
/* Takes in the journal's next event. */
void run_add(struct run *, json_t *event);

struct run_task *run_find(const struct run *, const char *id);
/* The id of a proof of the tree under these checks and this setup, or NULL. */
const char *run_baseline(const struct run *, const char *proof_hash, const char *tree);

#endif
