/* The parts of overview_add(), for its own files only. */
#ifndef TC_FOLD_H
#define TC_FOLD_H

#include "view/overview.h"

/* Replaces a kept reference.  Either may be NULL. */
void keep_event(json_t **slot, json_t *event);
/* Adds the task if it is new, which may move the others. */
struct task_view *find_task(struct run_view *, const char *id);
/* Adds what the event says was spent.  A call with no price is counted as such. */
void charge(struct bill *, const json_t *event, bool is_call);

/* fold_run.c: the events that name no task. */
void fold_run(struct overview *, struct run_view *, json_t *event);
/* The last one may have been killed, and then it ended with its last event. */
void begin_session(struct run_view *, double instant);

/* fold_task.c: a task's own events. */
void fold_task(struct overview *, struct run_view *, struct task_view *, json_t *event);
void open_stretch(const struct run_view *, struct task_view *, enum activity);
void close_stretch(const struct run_view *, struct task_view *);
/* Ends the step in hand, of which no receipt will come. */
void abandon_step(struct overview *, const struct run_view *, struct task_view *);
void give_up_workspace(struct task_view *);

/* fold_schedule.c: what the scheduler says of the queue and of those that wait. */
void fold_schedule(struct overview *, struct run_view *, const json_t *decision);
/* Empties the queue, and has every task wait for that, or with NULL for nothing. */
void reset_schedule(struct run_view *, const char *wait);
/* For an answer that was too long for its line. */
void forget_waits(const struct run_view *);
void leave_queue(struct run_view *, struct task_view *);
/* A park holds for all that wait for its provider. */
void share_park(struct run_view *, json_t *park);
void add_remark(
    struct overview *, const struct run_view *, const struct task_view *, const char *text);

#endif
