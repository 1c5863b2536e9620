/*
 * A task's state, computed by folding the journal's events in order.  This module decides
 * nothing: step.h says how each receipt changes the state, and next.h says which step
 * follows.
 *
 * A step is journalled twice, as an intent (step.started) before it is taken and as a receipt
 * (step.ended) afterwards.  A receipt holds only facts.  The state's const pointers are
 * borrowed from the caller's events or from `added`, and the state owns its other JSON
 * members.
 */
#ifndef TC_TASK_STATE_H
#define TC_TASK_STATE_H

#include "policy/task/remarks.h"
#include "policy/task/run_facts.h"

enum seat {
	SEAT_NONE,
	SEAT_CODER,
	SEAT_REVIEWER,
	SEAT_FIXER,
	SEAT_STRONGER_FIXER,
	SEAT_RESOLVER,
	SEAT_COUNT,
};

/* The work that an agent still has to do on the tree before the tree is judged. */
enum work {
	WORK_NONE,
	WORK_CODE,
	WORK_FIX,
	WORK_RESOLVE,
};

/* The binding that a seat has reached in its chain of fallbacks, and that binding's failures. */
struct seating {
	int hop;
	int failures; /* failed calls and FAIL verdicts, not counting the provider's faults */
	int downs;    /* calls that found the provider down since the task was last blocked */
	int timeouts;
	json_t *history; /* the signatures of the failed calls */
};

/*
 * What has been established about the current tree.  All of it is cleared when the tree, its
 * base or the task's entry in the plan changes.
 */
struct shown {
	bool scoped;
	bool needs_evidence;
	bool gated;
	const char *review;     /* "independent", "self" or "skipped"; NULL while a review is due */
	bool red_forgotten;     /* the gate was red in an earlier session, and has to run again */
	const json_t *evidence; /* the receipt of the `evidence` step */
	const json_t *landing;  /* the receipt that landed it, if a rewind has undone that */
	const json_t *stacked;  /* the receipt of the last `stack` step */
	const json_t *trial;    /* the receipt of the last `gate` step, on any tree */
	const json_t *clash;    /* the receipt of a checkpoint that was red or in conflict */
	const json_t *candidate; /* the receipt of a checkpoint that passed */
};

/* What the task has used of its limits.  A task.released event resets all of it. */
struct spending {
	struct seating seats[SEAT_COUNT];
	int attempts;
	int calls;
	int cut_offs; /* how often in a row the current call was cut off */
	int escapes;
	int losses;        /* how often healthy workers have lost the current job */
	int excuses;       /* calls that failed while their provider was down */
	int review_rounds; /* how often every reviewer was found to be down */
	bool has_failed;
	bool resolver_tried;
	bool waits_for_reviewer; /* every independent reviewer is down */
	double seconds;          /* the time spent in calls since the first failure */
	double cost;
	double backoff;
	const char *open_rung;    /* a rung that has run but that the gate has not yet judged */
	const json_t *fixer;      /* the binding that ran that rung, or NULL */
	const char *attempt_head; /* the tree at the start of this attempt, before any park */
	const json_t *receipt;    /* the last receipt */
	const json_t *plea;       /* the receipt of a call whose agent asked or declined */
	json_t *unhealthy;        /* the bindings of reviewers that were down */
};

struct task_state {
	const json_t *task; /* the task's entry in the plan, with the run's settings */
	json_t *added;      /* events that have been decided on but not yet journalled */

	const struct run_facts *run;
	const json_t *session; /* the last run.started event */

	/* Where the task is in its lifecycle. */
	const json_t *intent; /* the intent of a step that has no receipt yet */
	const json_t *commit;
	const json_t *quarantine;
	bool interrupted; /* that step was cut off by a person or by a failure of ours */
	bool uncounted;   /* no event of the task follows the last receipt, so its cost is due */
	bool blocked;
	bool skipped;
	bool rejected; /* a person rejected it, and it is not yet quarantined */
	bool just_released;
	bool corrupt;
	bool was_broken_off; /* the last call ended in a park or a crash */
	bool was_repaired;
	bool was_moved;
	int serial;
	long long ready_seq; /* the seq of the last event that could ready it for the queue */
	const char *task_hash;

	/* The task's change, and what is known about it. */
	const char *base, *base_tree, *tree;
	enum work work, last_work;
	struct shown shown;
	const json_t *coder;    /* the binding that last changed the tree as the coder */
	const json_t *reviewer; /* the receipt that appointed the reviewer */
	const json_t *red_gate;
	const json_t *foreign;      /* what a call changed in submodules and nested repositories */
	const json_t *conversation; /* the receipt of the coder's call to resume */
	const json_t *question;     /* the receipt of the last question or refusal */
	json_t *hints;              /* an array of the hints that came with releases */
	json_t *proofs;             /* maps each proved tree to its gate's receipt */
	json_t *authors;
	json_t *last_failure; /* the last failure, as the next prompt describes it */

	struct remarks remarks;
	struct spending spent;
	json_t *tally;
	json_t *rungs;
};

/*
 * Folds the task's own events and those of the sessions, and ignores other tasks' events.
 * The task, the events and the run's facts have to outlive the state.
 */
void task_state_init(
    struct task_state *, const json_t *task, const json_t *events, const struct run_facts *);
void task_state_release(struct task_state *);
/* Takes ownership of a new event of the task, folds it, and appends it to `added`. */
void task_add_new(struct task_state *, json_t *event);
/*
 * Records the hash of the task's entry in the plan.  If the hash has changed, the work so far
 * was done for a different request, so the task goes back to its coder.
 */
void task_note_hash(struct task_state *, const char *task_hash);
/* Records a failure, so that the next agent's prompt can describe it. */
void task_note_failure(struct task_state *, const json_t *failure);
/* Forgets every red proof, so that those trees are proved again.  Green proofs are kept. */
void task_forget_reds(struct task_state *);
/* Returns a new event of the task, with its current base and tree.  The caller owns it. */
json_t *task_event(const struct task_state *, const char *type, const char *phase);

const char *seat_name(enum seat);
enum seat seat_of(const json_t *event);
/* Returns the identities of the bindings in a seat's chain, or NULL if no session lists them. */
const json_t *task_chain(const struct task_state *, enum seat);
const char *task_class(const struct task_state *);
/* Returns the class that chooses a seat's model, given the class of the task. */
const char *seat_task_class(enum seat, const char *of_task);
/* Whether the coder changed nothing and claimed that the task was already done. */
bool task_is_said_done(const struct task_state *);
double task_limit(const struct task_state *, const char *name);

bool is_provider_fault(const json_t *failure);
/* Whether a probe has to show if this call's failure was the provider's fault. */
bool call_needs_probe(const struct task_state *, const json_t *receipt);
/* Whether a call counts as finished work, which the scope check and the gate then judge. */
bool call_had_its_try(const json_t *receipt);

#endif
