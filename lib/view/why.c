/* `tc-ledger why`: one task's history.  The advice comes last, so that it stays on the screen. */
#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "view/commands.h"
#include "view/failure.h"
#include "view/narrate.h"
#include "view/views.h"
#include "view/words.h"

enum {
	LABEL_CELLS = 11,
	MOST_LISTED = 12,
};

static void
draw_label(struct canvas *canvas, const char *label)
{
	canvas_cell(canvas, INK_FAINT, LABEL_CELLS, label);
}

static void
draw_text(struct canvas *canvas, const char *label, const char *text)
{
	if (says_nothing(text))
		return;
	draw_label(canvas, label);
	canvas_paragraphs(canvas, INK_PLAIN, 0, text);
}

/* The text is neither wrapped nor cut, so that it can be copied. */
static void
draw_whole(struct canvas *canvas, const char *label, enum ink ink, const char *text)
{
	if (says_nothing(text))
		return;
	draw_label(canvas, label);
	canvas_put(canvas, ink, "%s", text);
	canvas_end_line(canvas);
}

static void
draw_items(struct canvas *canvas, const char *label, const json_t *items)
{
	size_t count = json_array_size(items);
	size_t shown = canvas->height && count > MOST_LISTED + 1 ? MOST_LISTED : count;
	auto_free char *rest = xformat("and %zu more; a pipe gets them all", count - shown);

	for (size_t i = 0; i < shown; i++) {
		const json_t *item = json_array_get(items, i);
		auto_buf struct buf finding = { 0 };

		add_finding(&finding, item);
		draw_text(canvas, i ? "" : label,
		    json_is_string(item) ? json_string_value(item) : buf_string(&finding));
	}
	if (shown < count)
		draw_text(canvas, "", rest);
}

static void
draw_history(struct canvas *canvas, const json_t *events)
{
	struct phrase day = { "" };

	each_item (event, events) {
		struct narration told = narrate(event);
		double instant = get_instant(event, "ts", 0);
		bool is_told = told.weight == WEIGHT_OUTCOME;

		if (is_told && instant > 0 && !equal(day.text, say_day(instant).text)) {
			day = say_day(instant);
			canvas_rest(canvas, INK_FAINT, day.text);
		}
		if (is_told) {
			canvas_cell(canvas, INK_FAINT, LABEL_CELLS,
			    instant > 0 ? say_clock(instant).text : "");
			canvas_rest(canvas, told.ink, buf_string(&told.text));
		}
		buf_release(&told.text);
	}
	if (canvas->text.length)
		canvas_end_line(canvas);
}

static void
draw_spending(struct canvas *canvas, const struct task_view *task)
{
	auto_buf struct buf text = { 0 };

	buf_printf(&text, "%s, %s, %s", say_count(task->attempts, "failed attempt").text,
	    say_count(task->parks, "park").text,
	    say_duration(task_seconds(task, ACTIVITY_COUNT)).text);
	draw_text(canvas, "spent", text.data);
	buf_resize(&text, 0);
	add_whole_bill(&text, task->bill);
	draw_text(canvas, "cost", text.data);
}

static void
draw_failure(struct canvas *canvas, const json_t *failure)
{
	auto_buf struct buf summary = { 0 };

	buf_puts(&summary, get_string_or(failure, "failureClass", ""));
	if (is_fault(failure) && !get(failure, "failedCheck")) {
		buf_puts(&summary, ": ");
		add_fault(&summary, failure);
	} else if (!event_is(failure, "task.quarantined") && !member_is(failure, "step", "block") &&
	    get(failure, "reason")) {
		buf_puts(&summary, summary.length ? ": " : "");
		add_plain_reason(&summary, failure);
	} else if (get(failure, "failedCheck")) {
		buf_printf(&summary, ": %s is red", get_string(failure, "failedCheck"));
	}
	draw_text(canvas, "failure", summary.data);
	draw_items(canvas, "failing", get(failure, "failingIds"));
	draw_items(canvas, "findings", get(failure, "findings"));
	draw_items(canvas, "outside", get(failure, "outOfScope"));
	draw_text(canvas, "evidence", get_string(failure, "evidence"));
	draw_whole(canvas, "log", INK_PLAIN, get_string(failure, "logFile"));
}

static void
draw_ignored(struct canvas *canvas, const struct subject *subject)
{
	json_auto_t *ignored = subject_ignored(subject);

	each_item (each, ignored) {
		draw_items(canvas, "ignored", get(each, "files"));
		draw_whole(canvas, "kept in", INK_PLAIN, get_string(each, "folder"));
	}
}

static void
draw_advice(struct canvas *canvas, const struct subject *subject)
{
	auto_free char *next = command_for_next(subject);
	auto_free char *resume = command_to_resume(subject->overview, subject->run);

	draw_text(canvas, "remedy", say_remedy(subject_reason(subject)));
	draw_whole(canvas, subject->standing == TASK_PARKED && !resume ? "to try now" : "next",
	    INK_BOLD, next);
	if (!equal(next, resume))
		draw_whole(canvas, "then", INK_BOLD, resume);
}

static void
draw_landing(struct canvas *canvas, const struct subject *subject)
{
	const json_t *commit = subject->task->commit;
	const char *proof = get_string(commit, "proof");
	auto_free char *diff = get(commit, "commit") ? command_for_task(subject, "diff") : NULL;
	auto_buf struct buf text = { 0 };

	draw_whole(canvas, "commit", INK_PLAIN, get_string(commit, "commit"));
	draw_text(canvas, "branch", get_string(subject->run->started, "branch"));
	draw_text(canvas, "review", get_string(commit, "review"));
	if (say_proof(proof))
		buf_printf(&text, "%s: %s", proof, say_proof(proof));
	draw_text(canvas, "proof", text.data);
	draw_text(
	    canvas, text.length ? "" : "proof", get_string(subject->task->facts, "proofNote"));
	draw_items(canvas, "proven by", get(commit, "provenBy"));
	draw_items(canvas, "not proven", get(commit, "notProven"));
	each_item (item, get(commit, "attention")) {
		buf_resize(&text, 0);
		add_attention(&text, item);
		draw_text(canvas, item_index ? "" : "attention", text.data);
	}
	draw_ignored(canvas, subject);
	if (subject_is_to_read(subject))
		draw_whole(canvas, "to read", INK_BOLD, diff);
}

void
draw_why(struct canvas *canvas, const struct subject *subject, const json_t *events)
{
	const struct task_view *task = subject->task;
	auto_buf struct buf state = { 0 };

	draw_history(canvas, events);
	add_state(&state, subject);
	canvas_put(canvas, INK_BOLD, "%s", task->id);
	canvas_put(canvas, standing_ink(subject->standing), " is %s%s",
	    standing_name(subject->standing), state.length ? ":" : "");
	canvas_hang(canvas, LABEL_CELLS, buf_string(&state));
	draw_spending(canvas, task);
	draw_text(canvas, "you said", get_string(task->facts, "hint"));
	draw_text(canvas, subject_asks(subject) ? "question" : "it said", subject_account(subject));
	if (task->commit) {
		draw_landing(canvas, subject);
		return;
	}
	draw_failure(canvas, subject_failure(subject));
	draw_whole(canvas, "work", INK_PLAIN, get_string(task->facts, "workRef"));
	draw_whole(canvas, "set aside", INK_PLAIN, get_string(task->facts, "savedRef"));
	draw_whole(canvas, "workspace", INK_PLAIN, subject_workspace(subject));
	draw_ignored(canvas, subject);
	draw_advice(canvas, subject);
}
