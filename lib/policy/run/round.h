/*
 * A round is one decision of the scheduler while it is being made: the acts chosen so far and
 * the slots that remain free.  It borrows the run and the request, and owns its other
 * members.
 */
#ifndef TC_ROUND_H
#define TC_ROUND_H

#include "policy/run/run.h"

struct round {
	struct run *run;
	const json_t *request;
	json_t *acts;
	json_t *running; /* the set of running names, including those started in this round */
	json_t *watched; /* the set of providers whose park some task is waiting out */
	long long free_slots[SLOT_KINDS];
	bool ask_again; /* the next decision has to see this round's events first */
};

/* Marks the tasks that the request lists as running, and subtracts the slots that they occupy. */
void round_init(struct round *, struct run *, const json_t *request);
void round_release(struct round *);

/*
 * Brings the task's outlook up to date.  If new events are due first, such as the cost of its
 * last receipt, this adds an act to journal them and returns false.  The task can take no
 * step until they are journalled.
 */
bool round_foresee(struct round *, struct run_task *);
/*
 * Returns a step's request, which the caller owns and completes.  The members of `place`,
 * which may be NULL, are copied into the request, its intent and its receipt.
 */
json_t *round_request(
    struct round *, struct run_task *, const struct transition *, const json_t *place);

/* The next three functions each add an act to the round and return it, borrowed. */
json_t *round_act(struct round *, const char *act);
json_t *round_start_step(
    struct round *, struct run_task *, const struct transition *, const json_t *place);
/* A chore is safe to repeat and changes no task's state, so it needs no intent. */
json_t *round_start_chore(struct round *, const char *name, const char *step, const char *folder);
void round_start_task_chore(struct round *, struct run_task *, const char *step);
/* Starts the chore that checks whether a person has edited an idle task's workspace. */
void round_look(struct round *, struct run_task *);
/* Gives an act of the run itself an intent, which is a copy of the act's `receipt`. */
void round_add_intent(json_t *act);
void round_journal(struct round *, const json_t *events);
void round_cancel(struct round *, const char *name);

/* Takes the slot that the step needs.  If none is free, it sets task->wait and returns false. */
bool round_take_slot(struct round *, struct run_task *, enum step);

#endif
