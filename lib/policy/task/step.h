/*
 * The steps of a task.  Each file step_NAME.c holds the rules of one step: what its request
 * contains, how its receipt changes the task's state, and what it costs.  The agent calls
 * share step_call.c, and a step that needs no rules has no file.  next.c decides when a step
 * is taken, and scripts/run/step.sh takes it.  Names and rules are static, and are never
 * freed.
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

/* The kind of slot that a step occupies while it runs. */
enum slot {
	SLOT_NONE,
	SLOT_AGENT, /* -j limits these */
	SLOT_PROOF, /* --proofs limits these */
	SLOT_KINDS,
};

struct situation;
struct task_state;

/* Any of these functions may be NULL. */
struct step_rules {
	/*
	 * Updates the state from the step's receipt, and may keep pointers into the receipt.
	 * The state already has the receipt's base and tree.
	 */
	void (*apply)(struct task_state *, const json_t *receipt);
	/* Returns the event by which the receipt counts against the task's limits, or NULL. */
	json_t *(*cost)(const struct task_state *, const json_t *receipt);
	/* Adds the step's own members to its request and to the receipt that will follow. */
	void (*request)(struct situation *, json_t *request, json_t *receipt);
};

extern const struct step_rules appoint_step, backoff_step, block_step, call_step, checkpoint_step,
    collect_step, commit_step, done_step, edit_step, evidence_step, excuse_step, gate_step,
    lost_step, move_step, park_step, probe_step, quarantine_step, repair_step, reserve_step,
    rollback_step, scope_step, stack_step;

/* Returns the step that an intent or a receipt names, or STEP_UNKNOWN.  `event` may be NULL. */
enum step step_of(const json_t *event);
const char *step_name(enum step);
/* The result is never NULL. */
const struct step_rules *step_rules(enum step);
bool step_is_call(enum step);
/*
 * Whether the step runs an agent or one of the plan's commands.  If the run has workers, a
 * worker does that job.
 */
bool step_has_job(enum step);
/* Whether the step is journalled before it is taken as well as afterwards. */
bool step_has_intent(enum step);
enum slot step_slot(enum step);

#endif
