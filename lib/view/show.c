/* `tc-ledger show`: the report on a run, and a table of its tasks. */
#include <stdint.h>
#include <stdlib.h>

#include "base/instant.h"
#include "base/text.h"
#include "view/commands.h"
#include "view/notes.h"
#include "view/views.h"
#include "view/words.h"

enum {
	STATUS_CELLS = 11,
	LINES_AROUND_ROWS = 4, /* a blank line, the titles, "and N more" and the shell's prompt */
	FEWEST_LIVE_ROWS = 3,
	ROOMY_WIDTH = 100,
	NAMED_WHEN_SHORT = 3,
};

int
name_column(const struct canvas *canvas, const struct run_view *run)
{
	int cells = text_width("TASK");

	each_task (task, run)
		if (text_width(task->id) > cells)
			cells = text_width(task->id);
	return canvas->clips && cells > canvas->width / 4 ? canvas->width / 4 : cells;
}

void
draw_heading(struct canvas *canvas, const struct overview *overview, const struct run_view *run)
{
	auto_buf struct buf counts = { 0 }, facts = { 0 }, cost = { 0 };

	canvas_put(canvas, INK_BOLD, "%s:", run->id);
	add_counts(&counts, overview, run);
	if (get(run_start(run), "branch"))
		buf_printf(&counts, "; branch %s", get_string(run_start(run), "branch"));
	canvas_hang(canvas, INDENT, counts.data);
	add_liveness(&facts, overview, run);
	if (run_seconds(run) > 0)
		buf_printf(&facts, ", after %s", say_duration(run_seconds(run)).text);
	if (run->intent && run_is_live(overview, run))
		buf_printf(&facts, "; %s", say_step(run->intent));
	if (overview->trust)
		buf_printf(
		    &facts, "%sthe journal is %s", facts.length ? "; " : "", overview->trust);
	if (facts.length)
		canvas_wrap(canvas, INK_PLAIN, facts.data);
	buf_puts(&cost, "cost: ");
	add_whole_bill(&cost, run_bill(run));
	canvas_wrap(canvas, INK_PLAIN, cost.data);
	draw_queue(canvas, overview, run);
}

/* On a narrow terminal, what each task is doing matters more than its fails and parks. */
static void
draw_cells(
    struct canvas *canvas, enum ink ink, const struct subject *subject, const char *const texts[4])
{
	static const int cells[] = { -5, -5, -8, -6 };
	bool is_narrow = canvas->height && canvas->width < ROOMY_WIDTH &&
	    run_is_live(subject->overview, subject->run);

	for (size_t i = is_narrow ? 2 : 0; i < COUNT(cells); i++) {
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
	auto_free char *cost = bill_is_priced(bill)
	    ? xformat("%s%s", say_dollars(bill.dollars).text, bill.unpriced ? "+" : "")
	    : xstrdup(bill.calls ? "unpriced" : "-");
	struct phrase time = say_duration(task_seconds(task, ACTIVITY_COUNT));
	auto_buf struct buf state = { 0 };

	canvas_cell(canvas, INK_PLAIN, name_cells, task->id);
	canvas_tab(canvas, name_cells + 2);
	canvas_cell(canvas, standing_ink(subject->standing), STATUS_CELLS,
	    standing_name(subject->standing));
	draw_cells(canvas, INK_PLAIN, subject,
	    (const char *const[]){ attempts, parks, cost, has_spent_time(task) ? time.text : "-" });
	if (subject_reason(subject))
		buf_puts(&state, subject_reason(subject));
	else
		add_state(&state, subject);
	canvas_rest(canvas, INK_PLAIN, buf_string(&state));
}

/* If the rows do not all fit, held tasks are left out first, since they are described above. */
static void
draw_table(
    struct canvas *canvas, const struct run_view *run, const struct subject *subjects, int room)
{
	int name_cells = name_column(canvas, run);
	size_t first = 0, end = run->task_count;

	if (room < (int)end - 1) {
		while (first + (size_t)room < end && subject_is_held(&subjects[first]))
			first++;
		if (subjects[first].standing >= TASK_GREEN)
			first = 0;
		end = first + (size_t)room;
	}
	canvas_end_line(canvas);
	canvas_cell(canvas, INK_FAINT, name_cells + 2, "TASK");
	canvas_cell(canvas, INK_FAINT, STATUS_CELLS, "STATE");
	draw_cells(
	    canvas, INK_FAINT, subjects, (const char *const[]){ "FAILS", "PARKS", "COST", "TIME" });
	canvas_end_line(canvas);
	for (size_t i = first; i < end; i++)
		draw_row(canvas, &subjects[i], name_cells);
	if (end - first == run->task_count)
		return;
	canvas_put(canvas, INK_FAINT, "and %zu more%s; a pipe gets every row",
	    run->task_count - (end - first),
	    !first && subjects[end].standing == TASK_GREEN &&
		    subjects[run->task_count - 1].standing == TASK_GREEN
		? ", all green"
		: "");
	canvas_end_line(canvas);
}

void
draw_notes(struct canvas *canvas, json_t *notes, bool is_whole)
{
	json_auto_t *taken = notes;

	each_item (note, taken) {
		auto_buf struct buf text = { 0 };

		canvas_put(canvas, (enum ink)get_integer(note, "ink", 0),
		    "%s:", get_string(note, "label"));
		if (get_flag(note, "local")) {
			canvas_put(canvas, INK_PLAIN, " %s", get_string(note, "text"));
			canvas_end_line(canvas);
			continue;
		}
		add_flowed(&text, get_string(note, "text"));
		if (is_whole) {
			canvas_hang(canvas, INDENT, buf_string(&text));
		} else {
			canvas_tab(canvas, 0);
			canvas_rest(canvas, INK_PLAIN, buf_string(&text));
		}
	}
}

static void
draw_next(struct canvas *canvas, const struct overview *overview, const struct run_view *run,
    const struct subject *subjects)
{
	if (overview->is_merged && run_commits(run))
		canvas_rest(canvas, INK_GREEN, "merged: your checkout has all of the branch");
	if (!run->task_count || subjects->standing < TASK_GREEN)
		draw_command(canvas, 0, "carry on:", command_to_resume(overview, run));
	else
		draw_command(
		    canvas, 0, purpose_of_landing(overview, run), command_to_land(overview, run));
}

/*
 * Draws everything except the table.  The tasks that need a person stop at line `concerns_end`.  If
 * that is 0, no part of the report is shortened.
 */
static void
draw_answers(struct canvas *canvas, const struct overview *overview, const struct run_view *run,
    const struct subject *subjects, int concerns_end)
{
	bool is_whole = !concerns_end;

	draw_heading(canvas, overview, run);
	draw_notes(canvas, notes_of_trouble(overview, run), true);
	draw_concerns(canvas, subjects, concerns_end);
	draw_readings(canvas, subjects, is_whole ? 0 : canvas_lines(canvas) + canvas->height / 8);
	draw_notes(
	    canvas, notes_of_proofs(subjects, is_whole ? SIZE_MAX : NAMED_WHEN_SHORT), is_whole);
	draw_notes(canvas, notes_of_caveats(run), is_whole);
	draw_next(canvas, overview, run, subjects);
}

/*
 * The tasks that need a person get half of the screen, and more if the other parts leave room.  The
 * table gets the remaining lines.  A few of its rows are reserved only while the run is going.
 */
static void
draw_one_screen(struct canvas *canvas, const struct overview *overview, const struct run_view *run,
    const struct subject *subjects, size_t start)
{
	int wanted = run_is_live(overview, run) ? LINES_AROUND_ROWS + FEWEST_LIVE_ROWS : 2;
	int concerns_end = canvas->height, room;

	do {
		buf_resize(&canvas->text, start);
		draw_answers(canvas, overview, run, subjects, concerns_end);
		room = canvas->height - canvas_lines(canvas);
	} while (room < wanted && --concerns_end >= (canvas->height + 1) / 2);
	if (room > LINES_AROUND_ROWS)
		draw_table(canvas, run, subjects, room - LINES_AROUND_ROWS);
	else
		canvas_rest(canvas, INK_FAINT, "a pipe gets all of this, and a row for each task");
}

/* A report that would scroll off the terminal is drawn again in a shorter form. */
void
draw_show(
    struct canvas *canvas, const struct overview *overview, const struct run_view *run, bool brief)
{
	auto_free struct subject *subjects = subjects_of(overview, run);
	size_t start = canvas->text.length;

	draw_answers(canvas, overview, run, subjects, 0);
	if (brief || !run->task_count)
		return;
	draw_table(canvas, run, subjects, (int)run->task_count);
	if (canvas->height && canvas_lines(canvas) >= canvas->height)
		draw_one_screen(canvas, overview, run, subjects, start);
}
