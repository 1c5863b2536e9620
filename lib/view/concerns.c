/* The first two parts of `tc-ledger show`: the tasks that need a person, and those to read. */
#include "base/text.h"
#include "view/commands.h"
#include "view/failure.h"
#include "view/views.h"
#include "view/words.h"

enum {
	LINES_A_CONCERN = 5,
	QUOTED_LINES = 3,
	NAMED = 5,
};

void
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
draw_quote(struct canvas *canvas, int indent, const char *text, bool is_whole)
{
	if (says_nothing(text))
		return;
	canvas_tab(canvas, indent);
	canvas_paragraphs(canvas, INK_PLAIN, is_whole ? 0 : QUOTED_LINES, text);
}

/* If no failing test is named, the last lines of the error are quoted instead. */
static void
draw_failure(struct canvas *canvas, const json_t *failure, bool is_whole)
{
	const char *evidence = get_string(failure, "evidence");
	auto_buf struct buf text = { 0 };

	add_failure(&text, failure);
	if (is_fault(failure) && (!text.length || equal(text.data, evidence))) {
		buf_resize(&text, 0);
		add_fault(&text, failure);
	}
	if (text.length) {
		canvas_tab(canvas, INDENT);
		canvas_rest(canvas, INK_PLAIN, text.data);
	}
	if (!json_array_size(get(failure, "failingIds")) && !equal(buf_string(&text), evidence))
		draw_quote(canvas, 2 * INDENT, evidence, is_whole);
}

static void
draw_concern(struct canvas *canvas, const struct subject *subject, bool is_whole)
{
	auto_buf struct buf state = { 0 };

	canvas_put(canvas, INK_BOLD, "%s", subject->task->id);
	canvas_put(
	    canvas, standing_ink(subject->standing), " %s:", standing_name(subject->standing));
	add_state(&state, subject);
	canvas_hang(canvas, INDENT, buf_string(&state));
	if (among(subject_reason(subject), "needs_answer declined"))
		draw_quote(canvas, INDENT, subject_account(subject), is_whole);
	draw_failure(canvas, subject_failure(subject), is_whole);
	if (subject_asks(subject)) {
		draw_command(canvas, INDENT, "answer:", command_for_next(subject));
	} else if (subject->standing == TASK_QUARANTINED) {
		draw_command(canvas, INDENT, "see:  ", command_for_task(subject, "status"));
		draw_command(canvas, INDENT, "retry:", command_for_next(subject));
	}
}

/* Tasks that are blocked for the same reason share one entry, at the place of the first. */
static void
draw_blocked(struct canvas *canvas, const struct subject *first)
{
	json_auto_t *names = json_array();
	auto_buf struct buf text = { 0 };
	const char *reason = subject_reason(first);

	for (const struct subject *each = first; each->task; each++)
		if (each == first ||
		    (each->standing == first->standing && equal(subject_reason(each), reason)))
			push_string(names, each->task->id);
	add_some(&text, names, NAMED);
	buf_printf(&text, " %s: ", standing_name(first->standing));
	add_reason(&text, reason);
	if (say_remedy(reason))
		buf_printf(&text, "; %s", say_remedy(reason));
	canvas_wrap(canvas, INK_YELLOW, text.data);
}

static void
draw_left_out(struct canvas *canvas, const char *what, const json_t *names)
{
	auto_buf struct buf text = { 0 };

	if (!json_array_size(names))
		return;
	buf_printf(&text, "and %zu more %s: ", json_array_size(names), what);
	add_some(&text, names, json_array_size(names));
	canvas_rest(canvas, INK_YELLOW, text.data);
}

void
draw_concerns(struct canvas *canvas, const struct subject *subjects, int last_line)
{
	json_auto_t *reasons = json_object(), *left_out = json_array();

	if (!subjects->task || !subject_is_held(subjects))
		return;
	canvas_end_line(canvas);
	for (const struct subject *each = subjects; each->task; each++) {
		const char *reason = subject_reason(each);
		bool is_blocked = each->standing == TASK_BLOCKED;

		if (!subject_is_held(each) || (is_blocked && reason && get(reasons, reason)))
			continue;
		if (last_line && each != subjects &&
		    canvas_lines(canvas) + (is_blocked ? 1 : LINES_A_CONCERN) > last_line) {
			push_string(left_out, each->task->id);
			continue;
		}
		if (is_blocked)
			draw_blocked(canvas, each);
		else
			draw_concern(canvas, each, !last_line);
		if (is_blocked && reason)
			put_flag(reasons, reason, true);
	}
	draw_left_out(canvas, "like these", left_out);
	canvas_end_line(canvas);
}

static void
draw_attention(
    struct canvas *canvas, const struct subject *subject, const json_t *items, bool is_whole)
{
	canvas_put(canvas, INK_YELLOW, "read ");
	canvas_put(canvas, INK_BOLD, "%s:", subject->task->id);
	each_item (item, items) {
		auto_buf struct buf text = { 0 };

		add_attention(&text, item);
		if (is_whole) {
			canvas_hang(canvas, INDENT, text.data);
		} else {
			canvas_tab(canvas, INDENT);
			canvas_rest(canvas, INK_PLAIN, text.data);
		}
	}
}

void
draw_readings(struct canvas *canvas, const struct subject *subjects, int last_line)
{
	json_auto_t *left_out = json_array();
	const struct subject *first = NULL;

	for (const struct subject *each = subjects; each->task; each++) {
		json_auto_t *items = subject_attention(each);

		if (!json_array_size(items))
			continue;
		if (last_line && first &&
		    canvas_lines(canvas) + (int)json_array_size(items) > last_line)
			push_string(left_out, each->task->id);
		else
			draw_attention(canvas, each, items, !last_line);
		first = first ? first : each;
	}
	draw_left_out(canvas, "to read", left_out);
	if (first)
		draw_command(canvas, INDENT, "see:", command_for_task(first, "diff"));
}
