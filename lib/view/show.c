/* `tc-ledger show`. */
#include <stdlib.h>

#include "base/instant.h"
#include "base/text.h"
#include "view/views.h"
#include "view/words.h"

enum {
	INDENT = 2,
	STATUS_CELLS = 11,
	FEWEST_ROWS = 6,
	LINES_AROUND_ROWS = 5,
	LINES_A_CONCERN = 5,
};

int
name_column(const struct canvas *canvas, const struct run_view *run)
{
	int cells = text_width("TASK");

	for (size_t i = 0; i < run->task_count; i++)
		if (text_width(run->tasks[i].id) > cells)
			cells = text_width(run->tasks[i].id);
	return canvas->clips && cells > canvas->width / 4 ? canvas->width / 4 : cells;
}

static void
add_liveness(struct buf *out, const struct overview *overview, const struct run_view *run)
{
	struct phrase last = say_when(run->last, overview->now);

	if (json_is_true(overview->running))
		buf_puts(out, "running");
	else if (member_is(run->ended, "reason", "broken"))
		buf_printf(out, "ended by a system failure %s", last.text);
	else if (among(get_string(run->ended, "reason"), "stopped refused"))
		buf_printf(out, "%s %s", get_string(run->ended, "reason"), last.text);
	else if (run->ended)
		buf_printf(out, "ended %s", last.text);
	else if (run->first > 0)
		buf_printf(out, "%s %s", overview->running ? "cut off" : "last event", last.text);
}

void
draw_heading(struct canvas *canvas, const struct overview *overview, const struct run_view *run)
{
	auto_buf struct buf counts = { 0 }, facts = { 0 }, cost = { 0 };

	canvas_put(canvas, INK_BOLD, "%s:", run->id);
	add_counts(&counts, overview, run);
	if (get(run->started, "branch"))
		buf_printf(&counts, "; branch %s", get_string(run->started, "branch"));
	canvas_hang(canvas, INDENT, counts.data);
	add_liveness(&facts, overview, run);
	if (run_seconds(run) > 0)
		buf_printf(&facts, ", after %s", say_duration(run_seconds(run)).text);
	if (overview->trust)
		buf_printf(
		    &facts, "%sthe journal is %s", facts.length ? "; " : "", overview->trust);
	if (facts.length)
		canvas_wrap(canvas, INK_PLAIN, facts.data);
	buf_puts(&cost, "cost: ");
	add_bill(&cost, run_bill(run));
	canvas_wrap(canvas, INK_PLAIN, cost.data);
	draw_queue(canvas, overview, run);
}

static void
draw_command(struct canvas *canvas, int indent, const char *label, char *command)
{
	auto_free char *taken = command;

	if (!taken)
		return;
	if (indent)
		canvas_tab(canvas, indent);
	canvas_put(canvas, INK_FAINT, "%s", label);
	canvas_put(canvas, INK_BOLD, " %s", taken);
	canvas_end_line(canvas);
}

static void
draw_concern(struct canvas *canvas, const struct subject *subject)
{
	auto_buf struct buf state = { 0 }, failure = { 0 };

	canvas_put(canvas, INK_BOLD, "%s", subject->task->id);
	canvas_put(
	    canvas, standing_ink(subject->standing), " %s:", standing_name(subject->standing));
	add_state(&state, subject);
	canvas_hang(canvas, INDENT, buf_string(&state));
	add_failure(&failure, subject_failure(subject));
	if (failure.length) {
		canvas_tab(canvas, INDENT);
		canvas_rest(canvas, INK_PLAIN, failure.data);
	}
	if (subject->standing != TASK_QUARANTINED)
		return;
	draw_command(canvas, INDENT, "see:  ", command_to_steer(subject, "status", true));
	draw_command(canvas, INDENT, "retry:", command_for_next(subject));
}

/* Tasks that one cause holds back are named together, under the first of them. */
static void
draw_blocked(struct canvas *canvas, const struct subject *first, const struct subject *end)
{
	json_auto_t *names = json_array();
	auto_buf struct buf text = { 0 };
	const char *reason = subject_reason(first);

	for (const struct subject *each = first; each < end; each++)
		if (each == first ||
		    (each->standing == first->standing && equal(subject_reason(each), reason)))
			push_string(names, each->task->id);
	add_some(&text, names, 5);
	buf_printf(&text, " %s: ", standing_name(first->standing));
	add_reason(&text, reason);
	if (say_remedy(reason))
		buf_printf(&text, "; %s", say_remedy(reason));
	canvas_wrap(canvas, INK_YELLOW, text.data);
}

/* Then concerns get half of the screen and rows the rest, so that the top stays in sight. */
static bool
is_crowded(const struct canvas *canvas, size_t task_count)
{
	return canvas->height && task_count > (size_t)canvas->height / 3;
}

static int
lines_drawn(const struct canvas *canvas)
{
	int lines = 0;

	for (size_t i = 0; i < canvas->text.length; i++)
		lines += canvas->text.data[i] == '\n';
	return lines;
}

static void
draw_concerns(struct canvas *canvas, const struct subject *subjects, size_t count, bool brief)
{
	json_auto_t *reasons = json_object();
	int left_out = 0;

	for (const struct subject *each = subjects; each < subjects + count; each++) {
		const char *reason = subject_reason(each);

		if (!each->task->halt || each->standing >= TASK_GREEN ||
		    (each->standing == TASK_BLOCKED && reason && get(reasons, reason)))
			continue;
		if (!brief && is_crowded(canvas, count) && each != subjects &&
		    lines_drawn(canvas) + LINES_A_CONCERN > canvas->height / 2) {
			left_out++;
			continue;
		}
		if (each == subjects)
			canvas_end_line(canvas);
		if (each->standing != TASK_BLOCKED)
			draw_concern(canvas, each);
		else
			draw_blocked(canvas, each, subjects + count);
		if (each->standing == TASK_BLOCKED && reason)
			put_flag(reasons, reason, true);
	}
	if (left_out) {
		canvas_put(canvas, INK_YELLOW, "and %d more like these", left_out);
		canvas_end_line(canvas);
	}
	if (count && subjects->task->halt && subjects->standing < TASK_GREEN)
		canvas_end_line(canvas);
}

static void
draw_note(struct canvas *canvas, enum ink ink, const char *label, const char *text)
{
	canvas_put(canvas, ink, "%s:", label);
	canvas_hang(canvas, INDENT, text);
}

static void
draw_list(struct canvas *canvas, const char *label, const json_t *strings)
{
	auto_buf struct buf text = { 0 };

	add_some(&text, strings, 6);
	if (text.length)
		draw_note(canvas, INK_YELLOW, label, text.data);
}

static void
draw_failed_step(struct canvas *canvas, const json_t *receipt)
{
	auto_free char *label = xformat("%s failed", get_string_or(receipt, "step", ""));

	if (!member_is(receipt, "outcome", "failed"))
		return;
	draw_note(
	    canvas, INK_RED, label, get_string_or(receipt, "reason", "see tc-run's messages"));
	if (get(receipt, "logFile"))
		draw_note(canvas, INK_FAINT, "log", get_string(receipt, "logFile"));
}

/* What a green result does not vouch for, and what went wrong outside any task. */
static void
draw_caveats(struct canvas *canvas, const struct run_view *run)
{
	json_auto_t *red = json_array(), *seen = json_object();
	json_auto_t *unreviewed = json_array(), *self_reviewed = json_array();
	json_auto_t *left_files = json_array();

	each_task (task, run) {
		each_item (test, get(task->commit, "notProven"))
			if (!get(seen, json_string_value(test))) {
				put_flag(seen, json_string_value(test), true);
				json_array_append(red, test);
			}
		if (member_is(task->commit, "review", "skipped"))
			push_string(unreviewed, task->id);
		if (member_is(task->commit, "review", "self"))
			push_string(self_reviewed, task->id);
		if (task->commit && json_array_size(task->kept_ignored))
			push_string(left_files, task->id);
	}
	draw_failed_step(canvas, run->baseline);
	each_member (step, receipt, run->delivery)
		draw_failed_step(canvas, receipt);
	draw_list(canvas, "not proven, as red before the run", red);
	draw_list(canvas, "not reviewed", unreviewed);
	draw_list(canvas, "reviewed only by their own coder", self_reviewed);
	draw_list(canvas, "wrote ignored files, which were kept but did not land", left_files);
	if (member_is(run->started, "boundary", "none"))
		draw_note(canvas, INK_YELLOW, "no sandbox", "agents and checks ran unconfined");
}

static void
draw_cells(struct canvas *canvas, enum ink ink, const char *const texts[4])
{
	static const int cells[] = { -5, -5, -8, -6 };

	for (size_t i = 0; i < COUNT(cells); i++) {
		canvas_tab(canvas, 0);
		canvas_cell(canvas, ink, cells[i], texts[i]);
	}
	canvas_tab(canvas, canvas->column + 2);
}

static bool
has_spent_time(const struct task_view *task)
{
	for (size_t i = 0; i < task->stretch_count; i++)
		if (task->stretches[i].activity <= DOING_OTHER)
			return true;
	return false;
}

static void
draw_row(struct canvas *canvas, const struct subject *subject, int name_cells)
{
	const struct task_view *task = subject->task;
	struct bill bill = task->bill;
	auto_free char *attempts = xformat("%d", task->attempts),
		       *parks = xformat("%d", task->parks);
	auto_free char *cost = bill.dollars > 0 || bill.calls > bill.unpriced
	    ? xformat("%s%s", say_dollars(bill.dollars).text, bill.unpriced ? "+" : "")
	    : xstrdup(bill.calls ? "unpriced" : "-");
	struct phrase time = say_duration(task_seconds(task, ACTIVITY_COUNT));
	auto_buf struct buf state = { 0 };

	canvas_cell(canvas, INK_PLAIN, name_cells, task->id);
	canvas_tab(canvas, name_cells + 2);
	canvas_cell(canvas, standing_ink(subject->standing), STATUS_CELLS,
	    standing_name(subject->standing));
	draw_cells(canvas, INK_PLAIN,
	    (const char *const[]){ attempts, parks, cost, has_spent_time(task) ? time.text : "-" });
	if (subject_reason(subject))
		buf_puts(&state, subject_reason(subject));
	else
		add_state(&state, subject);
	canvas_rest(canvas, INK_PLAIN, buf_string(&state));
}

static void
draw_table(struct canvas *canvas, const struct run_view *run, const struct subject *subjects)
{
	int name_cells = name_column(canvas, run),
	    room = canvas->height - lines_drawn(canvas) - LINES_AROUND_ROWS;
	size_t rows = (size_t)(room > FEWEST_ROWS ? room : FEWEST_ROWS);

	if (!is_crowded(canvas, run->task_count) || rows + 1 >= run->task_count)
		rows = run->task_count;
	canvas_end_line(canvas);
	canvas_cell(canvas, INK_FAINT, name_cells + 2, "TASK");
	canvas_cell(canvas, INK_FAINT, STATUS_CELLS, "STATE");
	draw_cells(canvas, INK_FAINT, (const char *const[]){ "FAILS", "PARKS", "COST", "TIME" });
	canvas_end_line(canvas);
	for (size_t i = 0; i < rows; i++)
		draw_row(canvas, &subjects[i], name_cells);
	if (rows == run->task_count)
		return;
	canvas_put(canvas, INK_FAINT, "and %zu more%s; a pipe gets every row",
	    run->task_count - rows,
	    subjects[rows].standing == TASK_GREEN &&
		    subjects[run->task_count - 1].standing == TASK_GREEN
		? ", all green"
		: "");
	canvas_end_line(canvas);
}

void
draw_show(
    struct canvas *canvas, const struct overview *overview, const struct run_view *run, bool brief)
{
	auto_free struct subject *subjects = subjects_of(overview, run);
	bool is_unfinished = run->task_count && subjects->standing < TASK_GREEN;

	draw_heading(canvas, overview, run);
	draw_concerns(canvas, subjects, run->task_count, brief);
	draw_caveats(canvas, run);
	if (is_unfinished)
		draw_command(canvas, 0, "carry on:", command_to_resume(overview, run));
	else if (run->task_count)
		draw_command(canvas, 0, "to land:", command_to_land(overview, run));
	if (!brief && run->task_count)
		draw_table(canvas, run, subjects);
}
