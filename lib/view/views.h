/* The views of a run.  Each only draws on its canvas. */
#ifndef TC_VIEWS_H
#define TC_VIEWS_H

#include "view/report.h"

enum {
	INDENT = 2
};

/* The run in three lines, and its queue, with which `show` and `timeline` begin. */
void draw_heading(struct canvas *, const struct overview *, const struct run_view *);
/* What needs a person, then a row a task.  `brief` leaves out the rows. */
void draw_show(struct canvas *, const struct overview *, const struct run_view *, bool brief);
/* `events` are the task's own. */
void draw_why(struct canvas *, const struct subject *, const json_t *events);
void draw_timeline(struct canvas *, const struct overview *, const struct run_view *);
/* What is going on now, in at most `lines` lines. */
void draw_footer(struct canvas *, const struct overview *, const struct run_view *, int lines);

/* A line of `tc-ledger log`.  `name_width` starts at 0, and grows to fit the tasks seen. */
void draw_log_line(struct canvas *, const json_t *event, int *name_width);
/* The same for a run's progress: shorter, and nothing for a detail. */
void draw_progress_line(struct canvas *, const json_t *event, int *name_width);

/* Parts of `show`.  They keep within that line of the canvas if they can, unless it is 0. */
void draw_concerns(struct canvas *, const struct subject *subjects, int last_line);
void draw_readings(struct canvas *, const struct subject *subjects, int last_line);
/* Takes the notes.  Unless `is_whole`, each gets one line. */
void draw_notes(struct canvas *, json_t *notes, bool is_whole);
/* Takes the command, which may be NULL. */
void draw_command(struct canvas *, int indent, const char *label, char *command);
/* The merge queue on one line, if there is one. */
void draw_queue(struct canvas *, const struct overview *, const struct run_view *);
/* A line for each thing that tasks outside the queue wait for, in at most `lines` lines. */
void draw_waits(struct canvas *, const struct overview *, const struct run_view *, int lines);

/* The width of a column of task names: the longest, but at most a part of the line. */
int name_column(const struct canvas *, const struct run_view *);

#endif
