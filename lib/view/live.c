/* What a run is doing now: its merge queue, its waiting tasks, and the footer of `follow`. */
#include <stdlib.h>

#include "base/containers.h"
#include "view/notes.h"
#include "view/summary.h"
#include "view/views.h"
#include "view/words.h"

enum {
	MOST_IN_QUEUE = 8,
	MOST_WAITING = 3,
};

void
draw_queue(struct canvas *canvas, const struct overview *overview, const struct run_view *run)
{
	json_auto_t *names = json_array();
	auto_buf struct buf text = { 0 };

	if (!run->queue_length || !run_is_live(overview, run))
		return;
	for (size_t i = 0; i < run->queue_length; i++)
		push_string(names, run->tasks[run->queue[i]].id);
	add_some(&text, names, canvas->height ? MOST_IN_QUEUE : run->queue_length);
	canvas_put(canvas, INK_PLAIN, "merge queue:");
	canvas_hang(canvas, INDENT, buf_string(&text));
}

/* Returns an object that maps each wait to the ids of its tasks, leaving out queued tasks. */
static json_t *
group_by_wait(const struct subject *subjects, enum standing first)
{
	json_t *groups = json_object();

	for (const struct subject *each = subjects; each->task; each++) {
		if (!each->wait || each->queue_position || each->standing < first)
			continue;
		push_string(get_array(groups, each->wait), each->task->id);
	}
	return groups;
}

/* If the groups do not all fit, the last line counts the remaining tasks. */
static void
draw_groups(
    struct canvas *canvas, const struct run_view *run, const json_t *groups, int indent, int lines)
{
	bool all_fit = (int)json_object_size(groups) <= lines;
	size_t left_out = 0;

	if (lines < 1)
		return;
	each_member (wait, names, groups) {
		auto_buf struct buf text = { 0 };

		if (!all_fit && lines == 1) {
			left_out += json_array_size(names);
			continue;
		}
		add_some(&text, names, MOST_WAITING);
		buf_puts(&text, ": ");
		add_wait_in_run(&text, run, wait);
		if (indent)
			canvas_tab(canvas, indent);
		canvas_rest(canvas, INK_FAINT, text.data);
		lines--;
	}
	if (!left_out)
		return;
	if (indent)
		canvas_tab(canvas, indent);
	canvas_put(canvas, INK_FAINT, "and %zu more waiting", left_out);
	canvas_end_line(canvas);
}

void
draw_waits(
    struct canvas *canvas, const struct overview *overview, const struct run_view *run, int lines)
{
	auto_free struct subject *subjects = subjects_of(overview, run);
	json_auto_t *groups = group_by_wait(subjects, TASK_PARKED);

	draw_groups(canvas, run, groups, 0, lines);
}

/* The summary takes a second line if it needs one, so that the cost is not cut off. */
static void
draw_summary(struct canvas *canvas, const struct overview *overview, const struct run_view *run)
{
	auto_buf struct buf tasks = { 0 }, rest = { 0 };

	if (run->intent)
		buf_puts(&tasks, say_step(run->intent));
	else
		add_counts(&tasks, overview, run);
	if (run->queue_length)
		buf_printf(&rest, "%zu in queue; ", run->queue_length);
	buf_puts(&rest, say_duration(run_seconds(run) + overview->now - run->last).text);
	if (run_bill(run).calls) {
		buf_puts(&rest, "; ");
		add_whole_bill(&rest, run_bill(run));
	}
	if (text_width(tasks.data) + 2 + text_width(rest.data) > canvas->width)
		canvas_rest(canvas, INK_BOLD, tasks.data);
	else
		canvas_put(canvas, INK_BOLD, "%s; ", tasks.data);
	canvas_rest(canvas, INK_BOLD, rest.data);
}

static void
draw_needs(struct canvas *canvas, const struct subject *subjects)
{
	auto_buf struct buf text = { 0 };

	add_needs(&text, subjects);
	if (!text.length)
		return;
	canvas_put(canvas, INK_RED, "needs you: ");
	canvas_rest(canvas, INK_PLAIN, text.data);
}

static void
draw_trouble(struct canvas *canvas, const struct overview *overview, const struct run_view *run)
{
	json_t *notes = notes_of_trouble(overview, run);

	/* Local notes are left out, since the path of a log may take several lines. */
	for (size_t i = json_array_size(notes); i-- > 0;)
		if (get_flag(json_array_get(notes, i), "local"))
			json_array_remove(notes, i);
	draw_notes(canvas, notes, false);
}

static bool
is_queued(const struct subject *subject)
{
	return subject->queue_position;
}

static bool
is_at_work(const struct subject *subject)
{
	return subject->standing == TASK_RUNNING && !subject->queue_position && !subject->wait;
}

static bool
is_parked(const struct subject *subject)
{
	return subject->standing == TASK_PARKED;
}

static int
count_of(const struct subject *subjects, bool (*wanted)(const struct subject *))
{
	int count = 0;

	for (; subjects->task; subjects++)
		count += wanted(subjects);
	return count;
}

/* Returns how many of the lines it has used. */
static int
draw_rows(struct canvas *canvas, const struct subject *subjects,
    bool (*wanted)(const struct subject *), int name_cells, int lines)
{
	int drawn = 0;

	for (const struct subject *each = subjects; each->task && drawn < lines; each++) {
		auto_buf struct buf state = { 0 };

		if (!wanted(each))
			continue;
		add_state(&state, each);
		if (get(each->overview->last_lines, each->task->id))
			buf_printf(&state, " > %s",
			    get_string(each->overview->last_lines, each->task->id));
		canvas_tab(canvas, INDENT);
		canvas_cell(canvas, INK_PLAIN, name_cells, each->task->id);
		canvas_tab(canvas, INDENT + name_cells + 2);
		canvas_rest(canvas, standing_ink(each->standing), buf_string(&state));
		drawn++;
	}
	return drawn;
}

static void
draw_queue_line(struct canvas *canvas, const struct run_view *run)
{
	auto_buf struct buf text = { 0 };

	for (size_t i = 0; i < run->queue_length; i++) {
		const struct task_view *task = &run->tasks[run->queue[i]];

		buf_printf(&text, "%s%s%s", i ? ", " : "  queue: ", task->id,
		    member_is(task->intent, "step", "gate") ? " (gate)" : "");
	}
	canvas_rest(canvas, INK_CYAN, buf_string(&text));
}

/*
 * One line is reserved for the queue and one for the waiting tasks.  Working tasks come first for
 * the other lines.  The queue gets a row for each task only if all of those rows fit.
 */
void
draw_footer(
    struct canvas *canvas, const struct overview *overview, const struct run_view *run, int lines)
{
	auto_free struct subject *subjects = subjects_of(overview, run);
	json_auto_t *groups = group_by_wait(subjects, TASK_RUNNING);
	int name_cells = name_column(canvas, run), reserved = json_object_size(groups) && lines > 1;
	int end = canvas_lines(canvas) + lines, room;

	draw_summary(canvas, overview, run);
	draw_needs(canvas, subjects);
	draw_trouble(canvas, overview, run);
	room = end - canvas_lines(canvas) - reserved;
	if (count_of(subjects, is_queued) + count_of(subjects, is_at_work) <= room) {
		room -= draw_rows(canvas, subjects, is_queued, name_cells, room);
	} else if (run->queue_length && room > 0) {
		draw_queue_line(canvas, run);
		room--;
	}
	room -= draw_rows(canvas, subjects, is_at_work, name_cells, room);
	room -= draw_rows(canvas, subjects, is_parked, name_cells, room);
	draw_groups(canvas, run, groups, INDENT,
	    room + reserved < MOST_WAITING ? room + reserved : MOST_WAITING);
}
