/* One decision of the scheduler while it is being made: its acts so far, and the slots left. */
#ifndef TC_ROUND_H
#define TC_ROUND_H

#include "policy/run/run.h"

struct round {
	struct run *run;
	const json_t *request;
	json_t *acts;
	json_t *running; /* name: true, with those that this round starts */
	json_t *watched; /* provider: true, if some task waits out its park */
	long long free_slots[SLOT_KINDS];
	bool ask_again; /* the next decision has to see events of this one */
};

/* Marks which tasks are running, and counts the slots that they take up. */
void round_init(struct round *, struct run *, const json_t *request);
void round_release(struct round *);

/*
 * Brings the task's outlook up to date.  If that calls for events, such as the cost of its last
 * receipt, they become an act, and this returns false: nothing follows until they are journalled.
 */
bool round_foresee(struct round *, struct run_task *);
/* The request of a step, which the caller completes.  `place` goes into its intent and receipt. */
json_t *round_request(
    struct round *, struct run_task *, const struct transition *, const json_t *place);

/* Each of these adds an act, and lends it. */
json_t *round_act(struct round *, const char *act);
json_t *round_start_step(
    struct round *, struct run_task *, const struct transition *, const json_t *place);
/* What is safe to do again and changes no task's state needs no intent. */
json_t *round_start_chore(struct round *, const char *name, const char *step, const char *folder);
void round_start_task_chore(struct round *, struct run_task *, const char *step);
/* Finds out what a person has done in the workspace of a task that lay idle. */
void round_look(struct round *, struct run_task *);
void round_journal(struct round *, const json_t *events);
void round_cancel(struct round *, const char *name);

/* Takes the slot that the step needs, or else notes that the task waits for one. */
bool round_take_slot(struct round *, struct run_task *, enum step);

#endif
