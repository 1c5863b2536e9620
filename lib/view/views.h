/*
 * The terminal views of a run.  Each function only draws on the canvas, and does no I/O.  Arguments
 * are borrowed unless a comment says otherwise.
 */
#ifndef TC_VIEWS_H
#define TC_VIEWS_H

#include "view/report.h"

enum {
	INDENT = 2
};

/* Draws the run's counts, state, cost and merge queue, with which `show` and `timeline` begin. */
void draw_heading(struct canvas *, const struct overview *, const struct run_view *);
/* Draws what needs a person, and then a row for each task.  `brief` leaves out the rows. */
void draw_show(struct canvas *, const struct overview *, const struct run_view *, bool brief);
/* Draws one task's history and what to do next.  `events` are the task's own. */
void draw_why(struct canvas *, const struct subject *, const json_t *events);
void draw_timeline(struct canvas *, const struct overview *, const struct run_view *);
/* Draws what the run is doing now, in at most `lines` lines. */
void draw_footer(struct canvas *, const struct overview *, const struct run_view *, int lines);

/* Draws a line of `tc-ledger log`.  `name_width` starts at 0, and grows to fit the task names. */
void draw_log_line(struct canvas *, const json_t *event, int *name_width);
/* Draws the shorter line that `follow` shows, or nothing for an event of WEIGHT_DETAIL. */
void draw_progress_line(struct canvas *, const json_t *event, int *name_width);

/* These draw parts of `show`.  They try to stop at line `last_line`, and 0 means no limit. */
void draw_concerns(struct canvas *, const struct subject *subjects, int last_line);
void draw_readings(struct canvas *, const struct subject *subjects, int last_line);
/* Draws and releases the notes.  Unless `is_whole` is set, each note is cut to one line. */
void draw_notes(struct canvas *, json_t *notes, bool is_whole);
/* Draws and frees the command.  It draws nothing for NULL. */
void draw_command(struct canvas *, int indent, const char *label, char *command);
/* Draws the merge queue, if the run is going and the queue is not empty. */
void draw_queue(struct canvas *, const struct overview *, const struct run_view *);
/* Draws a line for each thing that tasks outside the queue wait for, in at most `lines` lines. */
void draw_waits(struct canvas *, const struct overview *, const struct run_view *, int lines);

/* Returns the width of the longest task name, limited on a terminal to a quarter of the line. */
int name_column(const struct canvas *, const struct run_view *);

#endif
