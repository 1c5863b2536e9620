/* `tc-ledger timeline`: a bar for each task, and its totals. */
#include <limits.h>
#include <stdlib.h>

#include "view/views.h"
#include "view/words.h"

enum {
	TOTAL_CELLS = 7,
	NARROWEST_BAR = 10,
	WAITING_LINES = 6,
};

/* Each activity has a letter, so that the chart can be read without colour. */
static const struct {
	const char *mark;
	const char *name;
	enum ink ink;
} activities[ACTIVITY_COUNT] = {
	[DOING_CODE] = { "c", "coding", INK_BLUE },
	[DOING_REVIEW] = { "r", "review", INK_MAGENTA },
	[DOING_GATE] = { "g", "gate", INK_GREEN },
	[DOING_PARK] = { "z", "parked", INK_YELLOW },
	[DOING_OTHER] = { ".", "other", INK_FAINT },
	[DOING_QUEUE] = { "q", "queued", INK_CYAN },
	[DOING_AWAIT_TURN] = { "-", "waiting for its turn", INK_FAINT },
	[DOING_AWAIT_TASK] = { "w", "waiting for another task", INK_FAINT },
	[DOING_AWAIT_PROVIDER] = { "x", "waiting for its provider", INK_RED },
};

/* Time in the merge queue gets a column only if some task has spent time there. */
static bool
has_column(enum activity activity, const double all[ACTIVITY_COUNT])
{
	return activity < DOING_OTHER || (activity == DOING_QUEUE && all[activity] > 0);
}

/* Returns the activity that took the most time in the interval, or ACTIVITY_COUNT if none did. */
static enum activity
main_activity(const struct task_view *task, double from, double to)
{
	double seconds[ACTIVITY_COUNT + 1] = { 0 };
	enum activity most = ACTIVITY_COUNT;

	for (size_t i = 0; i < task->stretch_count; i++) {
		const struct stretch *stretch = &task->stretches[i];
		double start = stretch->from > from ? stretch->from : from;
		double end = stretch->to < to ? stretch->to : to;

		if (end > start && (seconds[stretch->activity] += end - start) > seconds[most])
			most = stretch->activity;
	}
	return most;
}

static void
draw_bar(struct canvas *canvas, const struct task_view *task, double seconds, int cells)
{
	for (int cell = 0; cell < cells; cell++) {
		enum activity activity =
		    main_activity(task, seconds * cell / cells, seconds * (cell + 1) / cells);

		if (activity == ACTIVITY_COUNT)
			canvas_tab(canvas, 0);
		else
			canvas_put(
			    canvas, activities[activity].ink, "%s", activities[activity].mark);
	}
}

static void
draw_totals(struct canvas *canvas, enum ink ink, const double seconds[ACTIVITY_COUNT],
    const double all[ACTIVITY_COUNT])
{
	for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
		if (has_column(activity, all))
			canvas_cell(canvas, ink, -TOTAL_CELLS,
			    seconds[activity] > 0 ? say_duration(seconds[activity]).text : "-");
	canvas_tab(canvas, canvas->column + 2);
}

static void
draw_axis(struct canvas *canvas, int name_cells, const double all[ACTIVITY_COUNT], double seconds,
    int cells)
{
	int start, ticks = cells / 20 + 1;

	canvas_cell(canvas, INK_FAINT, name_cells, "TASK");
	for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
		if (has_column(activity, all))
			canvas_cell(canvas, activities[activity].ink, -TOTAL_CELLS,
			    activities[activity].name);
	canvas_tab(canvas, start = canvas->column + 2);
	for (int tick = 0; tick < ticks; tick++) {
		int cell = cells * tick / ticks;

		if (tick)
			canvas_tab(canvas, start + cell);
		canvas_put(canvas, INK_FAINT, "|%s", say_duration(seconds * cell / cells).text);
	}
	canvas_end_line(canvas);
}

static void
draw_key(struct canvas *canvas, enum activity activity)
{
	canvas_put(canvas, activities[activity].ink, "%s", activities[activity].mark);
	canvas_put(canvas, INK_FAINT, " %s", activities[activity].name);
	canvas_tab(canvas, canvas->column + 2);
}

static void
draw_legend(struct canvas *canvas, const double all[ACTIVITY_COUNT], double seconds_a_cell)
{
	for (enum activity activity = 0; activity <= DOING_OTHER; activity++)
		draw_key(canvas, activity);
	if (seconds_a_cell >= 0.05)
		canvas_put(canvas, INK_FAINT, "(%s a letter)", say_duration(seconds_a_cell).text);
	canvas_end_line(canvas);
	for (enum activity activity = DOING_QUEUE; activity < ACTIVITY_COUNT; activity++) {
		if (all[activity] <= 0)
			continue;
		if (canvas->column + 2 + text_width(activities[activity].name) > canvas->width)
			canvas_end_line(canvas);
		draw_key(canvas, activity);
	}
	if (canvas->column)
		canvas_end_line(canvas);
}

void
draw_timeline(struct canvas *canvas, const struct overview *overview, const struct run_view *run)
{
	int name_cells = name_column(canvas, run);
	int cells = canvas->width - name_cells - 2;
	double all[ACTIVITY_COUNT] = { 0 };

	for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
		each_task (task, run)
			all[activity] += task_seconds(task, activity);
		cells -= has_column(activity, all) ? TOTAL_CELLS : 0;
	}
	cells = cells < NARROWEST_BAR ? NARROWEST_BAR : cells;
	draw_heading(canvas, overview, run);
	canvas_end_line(canvas);
	draw_axis(canvas, name_cells, all, run_seconds(run), cells);
	each_task (task, run) {
		double seconds[ACTIVITY_COUNT];

		for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
			seconds[activity] = task_seconds(task, activity);
		canvas_cell(canvas,
		    task->commit ? INK_PLAIN : standing_ink(task_standing(overview, run, task)),
		    name_cells, task->id);
		draw_totals(canvas, INK_PLAIN, seconds, all);
		draw_bar(canvas, task, run_seconds(run), cells);
		canvas_end_line(canvas);
	}
	canvas_cell(canvas, INK_BOLD, name_cells, "all");
	draw_totals(canvas, INK_BOLD, all, all);
	canvas_end_line(canvas);
	draw_legend(canvas, all, run_seconds(run) / cells);
	draw_waits(canvas, overview, run, canvas->height ? WAITING_LINES : INT_MAX);
}
