/* What a run is doing now: its queue, those that wait, and the footer of its progress. */
#include <stdlib.h>

#include "view/views.h"
#include "view/words.h"

enum {
	INDENT = 2,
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

/* For each wait, the tasks outside the queue that have it. */
static json_t *
group_by_wait(const struct subject *subjects, enum standing first)
{
	json_t *groups = json_object();

	for (const struct subject *each = subjects; each->task; each++) {
		if (!each->wait || each->queue_position || each->standing < first)
			continue;
		if (!get(groups, each->wait))
			put_new(groups, each->wait, json_array());
		push_string(get(groups, each->wait), each->task->id);
	}
	return groups;
}

/* If they do not all fit, the last line counts the rest. */
static void
draw_groups(struct canvas *canvas, const json_t *groups, int indent, int lines)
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
		add_wait(&text, wait);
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

	draw_groups(canvas, groups, 0, lines);
}

static void
draw_summary(struct canvas *canvas, const struct overview *overview, const struct run_view *run)
{
	auto_buf struct buf summary = { 0 };

	if (run->intent)
		buf_puts(&summary, say_step(run->intent));
	else
		add_counts(&summary, overview, run);
	if (run->queue_length)
		buf_printf(&summary, "; %zu in queue", run->queue_length);
	buf_printf(
	    &summary, "; %s", say_duration(run_seconds(run) + overview->now - run->last).text);
	if (run_bill(run).calls) {
		buf_puts(&summary, "; ");
		add_bill(&summary, run_bill(run));
	}
	canvas_rest(canvas, INK_BOLD, summary.data);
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
		canvas_tab(canvas, INDENT);
		canvas_cell(canvas, INK_PLAIN, name_cells, each->task->id);
		canvas_tab(canvas, INDENT + name_cells + 2);
		canvas_rest(canvas, standing_ink(each->standing), buf_string(&state));
		drawn++;
	}
	return drawn;
}

/*
 * Many tasks can wait, so those at work get the lines first, but for a third that the front of
 * the queue may have, and one for those that wait.
 */
void
draw_footer(
    struct canvas *canvas, const struct overview *overview, const struct run_view *run, int lines)
{
	auto_free struct subject *subjects = subjects_of(overview, run);
	json_auto_t *groups = group_by_wait(subjects, TASK_RUNNING);
	int name_cells = name_column(canvas, run), reserved = json_object_size(groups) && lines > 1;
	int room = lines - 1 - reserved, spare = room - count_of(subjects, is_at_work);

	draw_summary(canvas, overview, run);
	room -=
	    draw_rows(canvas, subjects, is_queued, name_cells, spare > room / 3 ? spare : room / 3);
	room -= draw_rows(canvas, subjects, is_at_work, name_cells, room);
	room -= draw_rows(canvas, subjects, is_parked, name_cells, room);
	draw_groups(canvas, groups, INDENT, room + reserved);
}
