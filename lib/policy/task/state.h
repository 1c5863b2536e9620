/*
 * A task's state: the journal's events, folded into what is true now.  This only
 * remembers.  step.h says what a receipt does to it, and next.h what follows.
 *
 * A step is journalled as an intent (step.started) and a receipt (step.ended), and a
 * receipt holds only facts.  Strings and events are lent by the caller, or by `added`.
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

/* Who has to work on the tree before it is judged. */
enum work {
	WORK_NONE,
	WORK_CODE,
	WORK_FIX,
	WORK_RESOLVE,
};

/* A seat's place in its chain, and how it has fared there. */
struct seating {
	int hop;
	int failures; /* failed calls and FAIL verdicts, less the provider's faults */
	int downs;    /* calls that found the engine down, since the task was last blocked */
	int timeouts;
	json_t *history; /* the signatures of its failed calls */
};

/* What has been shown of the tree as it is.  Any change to it or to the task wipes all of this. */
struct shown {
	bool scoped;
	bool needs_evidence;
	bool gated;
	const char *review; /* independent, self or skipped, once there is no more need of one */
	bool red_forgotten; /* the gate was red in an earlier session, and is to be proved again */
	const json_t *evidence;  /* the receipt of `evidence` */
	const json_t *landing;   /* that of its commit, if that has been taken off the branch */
	const json_t *stacked;   /* the receipt of the last `stack` */
	const json_t *trial;     /* that of the last `gate`, on whichever tree it ran */
	const json_t *clash;     /* that of a checkpoint that was red or in conflict */
	const json_t *candidate; /* that of a checkpoint that passed */
};

/* What task.released wipes. */
struct spending {
	struct seating seats[SEAT_COUNT];
	int attempts;
	int calls;
	int cut_offs; /* of the call in hand */
	int escapes;
	int losses;        /* of the job in hand, by workers that were well */
	int excuses;       /* calls that failed while their provider was down */
	int review_rounds; /* how often every reviewer was down */
	bool has_failed;
	bool resolver_tried;
	bool waits_for_reviewer; /* none but one that is down would be independent */
	double seconds;          /* in calls since the first failure */
	double cost;
	double backoff;
	const char *open_rung;    /* it has run, and waits for the gate */
	const json_t *fixer;      /* the binding that ran it, if any did */
	const char *attempt_head; /* the tree when the attempt in hand began, parks and all */
	const json_t *receipt;    /* the last one */
	const json_t *plea;       /* that of a call whose agent asked a question, or declined */
	json_t *unhealthy;        /* reviewers that were down */
};

struct task_state {
	const json_t *task; /* its entry in the plan, with the run's settings */
	json_t *added;      /* events that are decided on but not yet journalled */

	const struct run_facts *run;
	const json_t *session; /* the last run.started */

	/* The task's state. */
	const json_t *intent; /* of a step that has no receipt */
	const json_t *commit;
	const json_t *quarantine;
	bool interrupted; /* a person, or a failure of ours, cut that step off */
	bool uncounted;   /* nothing has followed the last receipt */
	bool blocked;
	bool skipped;
	bool rejected; /* and not yet quarantined for it */
	bool just_released;
	bool corrupt;
	bool was_broken_off; /* the last call ended in a park or a crash */
	bool was_repaired;
	bool was_moved;
	int serial;
	long long ready_seq; /* of the last event that could make it ready for the queue */
	const char *task_hash;

	/* Its work. */
	const char *base, *base_tree, *tree;
	enum work work, last_work;
	struct shown shown;
	const json_t *coder;    /* the binding that last coded */
	const json_t *reviewer; /* the receipt that appointed one */
	const json_t *red_gate;
	const json_t *foreign;      /* what a call changed in submodules and nested repositories */
	const json_t *conversation; /* the receipt of the coder's call that the next one resumes */
	const json_t *question;     /* the last plea, which a hint answers */
	json_t *hints;              /* what people have said on releasing it, as an array */
	json_t *proofs;             /* tree: the receipt of the gate that proved it */
	json_t *authors;
	json_t *last_failure; /* the last failure, as a seat is told of it */

	struct remarks remarks;
	struct spending spent;
	json_t *tally;
	json_t *rungs;
};

/* Folds those of the events that are the task's or a session's.  It borrows all three. */
void task_state_init(
    struct task_state *, const json_t *task, const json_t *events, const struct run_facts *);
void task_state_release(struct task_state *);
/* Takes a new event of the task, folds it, and keeps it in `added`. */
void task_add_new(struct task_state *, json_t *event);
/* Notes the hash of the task's entry.  Work done for another entry goes back to the coder. */
void task_note_hash(struct task_state *, const char *task_hash);
/* Keeps a failure for the next seat to be told of. */
void task_note_failure(struct task_state *, const json_t *failure);
/* Only a green proof is known from here on. */
void task_forget_reds(struct task_state *);
/* A new event of the task at its present heads. */
json_t *task_event(const struct task_state *, const char *type, const char *phase);

const char *seat_name(enum seat);
enum seat seat_of(const json_t *event);
/* The identities in a seat's chain, or NULL if the run has not said. */
const json_t *task_chain(const struct task_state *, enum seat);
const char *task_class(const struct task_state *);
/* The class by which a seat is routed, for a task of that class. */
const char *seat_task_class(enum seat, const char *of_task);
/* Whether its coder says that there was nothing to do, and has changed nothing. */
bool task_is_said_done(const struct task_state *);
double task_limit(const struct task_state *, const char *name);

bool is_provider_fault(const json_t *failure);
/* Whether a probe has to say whose fault this call's failure is. */
bool call_needs_probe(const struct task_state *, const json_t *receipt);
/* Whether a call ran its course, so that what it did is now for scope and gate to judge. */
bool call_had_its_try(const json_t *receipt);

#endif
