#include "view/summary.h"

#include <stdlib.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/task/step.h"
#include "view/failure.h"
#include "view/narrate.h"
#include "view/words.h"

enum {
	NAMED = 4
};

static json_t *
printable(const struct buf *text)
{
	auto_buf struct buf shown = { 0 };

	add_printable(&shown, buf_string(text), text->length);
	return string_from_buf(&shown);
}

/* A task that is blocked by a dependency continues by itself once the dependency lands. */
static bool
needs_person(const struct subject *subject)
{
	return subject_is_held(subject) && !starts_with(subject_reason(subject), "dependency");
}

void
add_needs(struct buf *out, const struct subject *subjects)
{
	json_auto_t *names = json_array();

	for (const struct subject *each = subjects; each->task; each++) {
		auto_free char *name =
		    xformat("%s%s", each->task->id, subject_asks(each) ? " (a question)" : "");

		if (needs_person(each))
			push_string(names, name);
	}
	add_some(out, names, NAMED);
}

static json_t *
ids_of(const struct subject *subjects, bool (*wanted)(const struct subject *))
{
	json_t *ids = json_array();

	for (; subjects->task; subjects++)
		if (wanted(subjects))
			push_string(ids, subjects->task->id);
	return ids;
}

json_t *
summary_of_run(const struct overview *overview, const struct run_view *run)
{
	auto_free struct subject *subjects = subjects_of(overview, run);
	json_auto_t *to_read = ids_of(subjects, subject_is_to_read);
	auto_buf struct buf text = { 0 }, liveness = { 0 };
	struct bill bill = run_bill(run);
	json_t *line = json_object();

	put_string(line, "runId", run->id);
	put(line, "branch", get(run_start(run), "branch"));
	put_string(line, "state", run_state(overview, run));
	put_string(line, "at", run->first > 0 ? instant_format(run->last).iso : NULL);
	put_new(line, "needsYou", ids_of(subjects, needs_person));
	put(line, "toRead", to_read);
	put_new(line, "workers", run_losses(run));
	put_new(line, "costUsd", bill_is_priced(bill) ? number_new(bill.dollars) : NULL);
	put_new(line, "tokens", bill.tokens > 0 ? number_new(bill.tokens) : NULL);
	buf_printf(&text, "%s: %s", run->id, say_count(run_commits(run), "commit").text);
	put_new(line, "title", printable(&text));
	buf_resize(&text, 0);
	buf_printf(&text, "%s: ", run->id);
	add_counts(&text, overview, run);
	if (json_array_size(to_read))
		buf_printf(&text, "; %zu to read", json_array_size(to_read));
	add_liveness(&liveness, overview, run);
	buf_printf(&text, "%s%s", liveness.length ? "; " : "", buf_string(&liveness));
	if (bill_is_priced(bill))
		buf_printf(
		    &text, "; %s%s", say_dollars(bill.dollars).text, bill.unpriced ? "+" : "");
	buf_puts(
	    &text, (overview->is_merged || run->is_landed) && run_commits(run) ? "; merged" : "");
	put_new(line, "text", printable(&text));
	return line;
}

static void
add_outcome(struct buf *out, const struct overview *overview, const struct run_view *run)
{
	auto_free struct subject *subjects = subjects_of(overview, run);
	json_auto_t *to_read = ids_of(subjects, subject_is_to_read);
	auto_buf struct buf needs = { 0 };

	buf_puts(out, "; ");
	add_counts(out, overview, run);
	add_needs(&needs, subjects);
	if (needs.length)
		buf_printf(out, "; needs you: %s", needs.data);
	buf_puts(out, json_array_size(to_read) ? "; to read: " : "");
	add_some(out, to_read, NAMED);
	buf_puts(out, "; ");
	add_bill(out, run_bill(run));
}

json_t *
text_of_event(const json_t *event, const struct overview *overview, const struct run_view *run)
{
	struct narration told = narrate(event);
	auto_buf struct buf text = { 0 }, detail = { 0 };

	if (get(event, "runId") && !event_is(event, "run.started run.ended"))
		buf_printf(&text, "%s: ", get_string(event, "runId"));
	if (get(event, "taskId"))
		buf_printf(&text, "%s ", get_string(event, "taskId"));
	buf_puts(&text, buf_string(&told.text));
	buf_release(&told.text);
	if (member_is(event, "reason", "declined"))
		buf_puts(&detail, get_string_or(event, "account", ""));
	else if (event_is(event, "task.quarantined run.ended"))
		add_failure(&detail, event);
	buf_puts(&text, says_nothing(detail.data) ? "" : ": ");
	add_flowed(&text, buf_string(&detail));
	if (run && member_is(event, "reason", "nothing_to_do"))
		buf_printf(&text, ", which finished at %s", say_when(run->last, 0).text);
	else if (run && event_is(event, "run.ended") && !member_is(event, "reason", "refused"))
		add_outcome(&text, overview, run);
	return printable(&text);
}

char *
call_folder(const struct run_view *run, const json_t *intent)
{
	if (!step_is_call(step_of(intent)))
		return NULL;
	return xformat("%s/tasks/%s/%lld", get_string_or(run->started, "state", "."),
	    get_string(intent, "taskId"), get_integer(intent, "serial", 0));
}

static json_t *
call_of(const struct subject *subject, const json_t *intent)
{
	auto_free char *folder = call_folder(subject->run, intent);
	double instant = get_instant(intent, "ts", 0);
	auto_buf struct buf text = { 0 };
	json_t *call = json_object();

	copy_members(call, intent, "serial step seat binding");
	put(call, "startedAt", get(intent, "ts"));
	put_flag(
	    call, "open", intent == subject->task->intent && subject->standing == TASK_RUNNING);
	put_string(call, "folder", folder);
	buf_printf(&text, "%s %s %s%s", say_day(instant).text, say_clock(instant).text,
	    get_string_or(intent, "seat", "agent"), get(intent, "binding") ? " " : "");
	add_binding(&text, get(intent, "binding"));
	put_new(call, "text", printable(&text));
	return call;
}

json_t *
calls_of_task(const struct subject *subject, const json_t *events)
{
	json_t *calls = json_array();

	each_item (event, events)
		if (event_is(event, "step.started") && step_is_call(step_of(event)))
			json_array_append_new(calls, call_of(subject, event));
	return calls;
}
