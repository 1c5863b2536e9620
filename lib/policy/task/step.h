/*
 * The steps of a task.  A file step_NAME.c says what a step is asked to do, what its receipt does
 * to the task's state, and what it costs.  The agent calls share step_call.c, and a step with no
 * such rules has no file.  next.c says when each is taken, and scripts/run/step.sh takes it.
 */
#ifndef TC_STEP_H
#define TC_STEP_H

#include "base/json.h"

enum step {
	STEP_UNKNOWN,
	STEP_PREPARE,
	STEP_CODE,
	STEP_SCOPE,
	STEP_EVIDENCE,
	STEP_APPOINT,
	STEP_REVIEW,
	STEP_STACK,
	STEP_GATE,
	STEP_CHECKPOINT,
	STEP_COMMIT,
	STEP_REPAIR,
	STEP_FIX,
	STEP_MOVE,
	STEP_RESOLVE,
	STEP_COLLECT,
	STEP_ROLLBACK,
	STEP_EDIT,
	STEP_PROBE,
	STEP_EXCUSE,
	STEP_LOST,
	STEP_RESERVE,
	STEP_OUTAGE,
	STEP_BACKOFF,
	STEP_PARK,
	STEP_QUEUE,
	STEP_BLOCK,
	STEP_QUARANTINE,
	STEP_DONE,
	STEP_COUNT,
};

/* What a step takes up while it runs. */
enum slot {
	SLOT_NONE,
	SLOT_AGENT, /* one of -j */
	SLOT_PROOF, /* one of --proofs */
	SLOT_KINDS,
};

struct situation;
struct task_state;

/* Any of these may be NULL. */
struct step_rules {
	/* The state's heads are the receipt's by now, and it may borrow from the receipt. */
	void (*apply)(struct task_state *, const json_t *receipt);
	/* The event that the receipt is counted as, or NULL. */
	json_t *(*cost)(const struct task_state *, const json_t *receipt);
	/* Completes the step's request, and the receipt that goes with it. */
	void (*request)(struct situation *, json_t *request, json_t *receipt);
};

extern const struct step_rules appoint_step, backoff_step, block_step, call_step, checkpoint_step,
    collect_step, commit_step, done_step, edit_step, evidence_step, excuse_step, gate_step,
    lost_step, move_step, park_step, probe_step, quarantine_step, repair_step, reserve_step,
    rollback_step, scope_step, stack_step;

/* The step that an intent or a receipt names.  The event may be NULL. */
enum step step_of(const json_t *event);
const char *step_name(enum step);
/* Never NULL. */
const struct step_rules *step_rules(enum step);
bool step_is_call(enum step);
/* Whether it runs an agent or a command of the plan's, and so needs a worker if the run has any. */
bool step_has_job(enum step);
/* Whether it is journalled before it is taken, as well as after. */
bool step_has_intent(enum step);
enum slot step_slot(enum step);

#endif
