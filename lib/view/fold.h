/*
 * The parts of overview_add(), which only overview.c and the fold_ files use.  An event is
 * borrowed, and keep_event() takes a reference to any event that the overview stores.
 */
#ifndef TC_FOLD_H
#define TC_FOLD_H

#include "view/overview.h"

/*
 * Stores a new reference to the event in the slot, and releases the old one.  Either may be NULL.
 */
void keep_event(json_t **slot, json_t *event);
/* Finds a task, or adds it.  Adding a task invalidates pointers to the run's other tasks. */
struct task_view *find_task(struct run_view *, const char *id);
/* Adds the event's cost to the bill.  A call that reports no cost is counted as unpriced. */
void charge(struct bill *, const json_t *event, bool is_call);

/* fold_run.c: the events that name no task. */
void fold_run(struct overview *, struct run_view *, json_t *event);
/* If the previous session was killed, it is taken to have ended at its last event. */
void begin_session(struct run_view *, double instant);

/* fold_task.c: a task's own events. */
void fold_task(struct overview *, struct run_view *, struct task_view *, json_t *event);
void open_stretch(const struct run_view *, struct task_view *, enum activity);
void close_stretch(const struct run_view *, struct task_view *);
/* Ends the task's current step, for which no receipt will be written. */
void abandon_step(struct overview *, const struct run_view *, struct task_view *);
void give_up_workspace(struct task_view *);

/* fold_schedule.c: the merge queue and the waits, from the scheduler's decisions. */
void fold_schedule(struct overview *, struct run_view *, const json_t *decision);
/* Empties the merge queue, and sets every task's wait to `wait`, which may be NULL. */
void reset_schedule(struct run_view *, const char *wait);
/* Clears the waits after a decision whose answer is stored outside the journal and is not read. */
void forget_waits(const struct run_view *);
void leave_queue(struct run_view *, struct task_view *);
/* Applies a park to every task that waits for the park's provider. */
void share_park(struct run_view *, json_t *park);
void add_remark(
    struct overview *, const struct run_view *, const struct task_view *, const char *text);

#endif
