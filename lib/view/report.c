#include "view/report.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/runner/test_id.h"
#include "view/failure.h"
#include "view/words.h"

static const struct {
	const char *name;
	enum ink ink;
} standings[STANDING_COUNT] = {
	[TASK_QUARANTINED] = { "quarantined", INK_RED },
	[TASK_BLOCKED] = { "blocked", INK_YELLOW },
	[TASK_STOPPED] = { "stopped", INK_YELLOW },
	[TASK_UNFINISHED] = { "unfinished", INK_PLAIN },
	[TASK_PARKED] = { "parked", INK_YELLOW },
	[TASK_RUNNING] = { "running", INK_CYAN },
	[TASK_PENDING] = { "pending", INK_FAINT },
	[TASK_GREEN] = { "green", INK_GREEN },
	[TASK_SKIPPED] = { "skipped", INK_FAINT },
	[TASK_DROPPED] = { "dropped", INK_FAINT },
};

const char *
standing_name(enum standing standing)
{
	return standings[standing].name;
}

enum ink
standing_ink(enum standing standing)
{
	return standings[standing].ink;
}

struct subject
subject_of(
    const struct overview *overview, const struct run_view *run, const struct task_view *task)
{
	struct subject subject = { overview, run, task, task_standing(overview, run, task) };

	if (run_is_live(overview, run) && subject.standing >= TASK_PARKED &&
	    subject.standing <= TASK_PENDING) {
		subject.wait = task->wait;
		subject.queue_position = task->queue_position;
	}
	return subject;
}

static int
by_need(const void *a, const void *b)
{
	const struct subject *first = a, *second = b;
	size_t first_place = first->queue_position ? first->queue_position : SIZE_MAX;
	size_t second_place = second->queue_position ? second->queue_position : SIZE_MAX;

	if (first->standing != second->standing)
		return first->standing < second->standing ? -1 : 1;
	if (subject_asks(first) != subject_asks(second))
		return subject_asks(first) ? -1 : 1;
	if (first_place != second_place)
		return first_place < second_place ? -1 : 1;
	return (first->task > second->task) - (first->task < second->task);
}

struct subject *
subjects_of(const struct overview *overview, const struct run_view *run)
{
	struct subject *subjects = xcalloc(run->task_count + 1, sizeof(*subjects));
	size_t count = 0;

	each_task (task, run)
		subjects[count++] = subject_of(overview, run, task);
	qsort(subjects, count, sizeof(*subjects), by_need);
	return subjects;
}

const json_t *
subject_failure(const struct subject *subject)
{
	const struct task_view *task = subject->task;
	auto_buf struct buf particulars = { 0 };

	if (task->commit || among(subject_reason(subject), "needs_answer declined rejected"))
		return NULL;
	/*
	 * A quarantine event names the failed check, but only the failure's event has the details.
	 */
	if (get(task->halt, "failedCheck") && same_member(task->halt, task->failure, "logFile") &&
	    same_member(task->halt, task->failure, "failedCheck"))
		return task->failure;
	add_failure(&particulars, task->halt);
	if (particulars.length || get(task->halt, "logFile") || !task->failure)
		return task->halt;
	return task->failure;
}

const char *
subject_reason(const struct subject *subject)
{
	const json_t *halt = subject_is_held(subject) ? subject->task->halt : NULL;

	if (subject->task->commit && !get(subject->task->commit, "commit"))
		return "already_done";
	if (event_is(halt, "stop.loss"))
		return "stop_loss";
	return get_string_or(halt, "reason", get_string(halt, "failureClass"));
}

bool
subject_is_held(const struct subject *subject)
{
	return subject->task->halt && subject->standing < TASK_GREEN;
}

bool
subject_asks(const struct subject *subject)
{
	return equal(subject_reason(subject), "needs_answer");
}

const char *
subject_account(const struct subject *subject)
{
	const char *account = get_string(subject->task->facts, "account");

	return says_nothing(account) ? NULL : account;
}

json_t *
subject_attention(const struct subject *subject)
{
	json_auto_t *proven = index_new(get(subject->task->commit, "provenBy"));
	json_t *items = json_array();

	each_item (item, get(subject->task->commit, "attention"))
		if (!member_is(item, "kind", "flaky"))
			json_array_append(items, item);
	/* A flaky test weakens the proof only of a task that was proven by that test. */
	each_member (id, seen, subject->run->flaky)
		if (index_holds(proven, id))
			json_array_append_new(
			    items, json_pack("{ss ss}", "kind", "flaky", "detail", id));
	return items;
}

bool
subject_is_to_read(const struct subject *subject)
{
	json_auto_t *attention = subject_attention(subject);

	return json_array_size(attention);
}

void
add_wait_in_run(struct buf *out, const struct run_view *run, const char *wait)
{
	const char *provider = awaited_provider(wait);

	if (provider && get(run->parks, provider))
		buf_printf(out, "waiting for the rate limit of %s", provider);
	else if (provider && get(get(run->outages, provider), "probe"))
		buf_printf(out, "waiting for %s, which is down", provider);
	else
		add_wait(out, wait);
}

static void
add_park(struct buf *out, const struct subject *subject)
{
	const json_t *park = subject->task->park;
	double reset = get_instant(park, "resetAt", 0), now = subject->overview->now;

	buf_printf(out, "%s is %s until %s", get_string_or(park, "provider", "its provider"),
	    member_is(
		get(subject->run->parks, get_string_or(park, "provider", "")), "reason", "reserve")
		? "held in reserve"
		: "rate-limited",
	    say_when(reset, now).text);
	if (reset > now)
		buf_printf(out, ", in %s", say_duration(reset - now).text);
}

static void
add_step(struct buf *out, const struct subject *subject)
{
	const json_t *intent = subject->task->intent;
	double since = get_instant(intent, "ts", 0), now = subject->overview->now;

	add_intent(out, intent);
	if (subject->standing == TASK_RUNNING && since > 0 && now >= since + 1)
		buf_printf(out, ", for %s", say_duration((double)(long long)(now - since)).text);
}

static void
add_landing(struct buf *out, const struct task_view *task)
{
	const char *review = get_string(task->commit, "review");

	buf_printf(out, "%.8s", get_string_or(task->commit, "commit", ""));
	buf_puts(out, get(task->commit, "commit") ? "" : "already done, so no commit");
	if (get(task->commit, "proof") && get(task->commit, "commit"))
		buf_printf(out, ", %s", get_string(task->commit, "proof"));
	if (equal(review, "skipped"))
		buf_puts(out, ", not reviewed");
	else if (equal(review, "self"))
		buf_puts(out, ", self-reviewed");
	if (task->rescue && task->fix_was_empty)
		buf_puts(out, ", green on a rerun: the fixer changed nothing");
	else if (task->rescue)
		buf_printf(out, ", after %s", get_string(task->rescue, "rung"));
	buf_puts(out, task->dropped ? ", no longer in the plan" : "");
}

void
add_state(struct buf *out, const struct subject *subject)
{
	const struct task_view *task = subject->task;

	if (subject->queue_position)
		buf_printf(out, "#%zu in queue%s", subject->queue_position,
		    task->intent || subject->wait ? ", " : "");
	if (task->commit) {
		add_landing(out, task);
	} else if (subject->standing == TASK_SKIPPED) {
		buf_puts(out, get(task->facts, "workRef") ? "its work is kept" : "");
	} else if (task->halt) {
		add_reason(out, subject_reason(subject));
	} else if (subject->standing == TASK_PARKED) {
		add_park(out, subject);
	} else if (task->intent) {
		buf_puts(out, subject->standing == TASK_RUNNING ? "" : "last seen ");
		add_step(out, subject);
	} else if (subject->wait) {
		add_wait_in_run(out, subject->run, subject->wait);
	} else if (task->rewind) {
		buf_puts(out,
		    member_is(task->rewind, "rejected", task->id)
			? "rejected, and goes back to its coder"
			: "off the branch, to be proved again");
	} else if (get(task->failure, "failureClass") && subject->standing != TASK_RUNNING) {
		buf_printf(out, "last failure: %s", get_string(task->failure, "failureClass"));
	}
}

void
add_bill(struct buf *out, struct bill bill)
{
	if (bill_is_priced(bill))
		buf_puts(out, say_dollars(bill.dollars).text);
	if (bill.calls > bill.unpriced)
		buf_printf(out, " for %s%s", say_count(bill.calls - bill.unpriced, "call").text,
		    bill.unpriced ? ", and " : "");
	if (bill.unpriced)
		buf_printf(out, "%s unpriced", say_count(bill.unpriced, "call").text);
	if (!bill.calls && bill.dollars <= 0)
		buf_puts(out, "no call has ended");
}

void
add_whole_bill(struct buf *out, struct bill bill)
{
	add_bill(out, bill);
	if (bill.tokens > 0)
		buf_printf(out, "; %s", say_tokens(bill.tokens).text);
}

const char *
run_state(const struct overview *overview, const struct run_view *run)
{
	if (json_is_true(overview->running))
		return "running";
	if (among(get_string(run->ended, "reason"), "stopped refused broken"))
		return get_string(run->ended, "reason");
	if (run->ended)
		return "ended";
	return overview->running ? "cut off" : "unknown";
}

void
add_liveness(struct buf *out, const struct overview *overview, const struct run_view *run)
{
	static const struct term longer[] = {
		{ "broken", "ended by a system failure" },
		{ "unknown", "last event" },
		{ 0 },
	};
	const char *state = run_state(overview, run), *meaning = meaning_of(longer, state);

	if (equal(state, "running"))
		buf_puts(out, state);
	else if (run->ended || run->first > 0)
		buf_printf(out, "%s %s", meaning ? meaning : state,
		    say_when(run->last, overview->now).text);
}

void
add_counts(struct buf *out, const struct overview *overview, const struct run_view *run)
{
	int counts[STANDING_COUNT] = { 0 };
	size_t start = out->length;

	each_task (task, run)
		counts[task_standing(overview, run, task)]++;
	for (enum standing standing = 0; standing < STANDING_COUNT; standing++)
		if (counts[standing])
			buf_printf(out, "%s%d %s", out->length > start ? ", " : "",
			    counts[standing], standing_name(standing));
	if (!run->task_count)
		buf_puts(out, run->started ? "no tasks" : "no task has begun");
}
