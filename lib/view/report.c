#include "view/report.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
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

	if (task->commit)
		return NULL;
	/* A quarantine repeats the red check, but not what was wrong with it. */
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
	const json_t *halt = subject->task->commit ? NULL : subject->task->halt;

	if (event_is(halt, "stop.loss"))
		return "stop_loss";
	return get_string_or(halt, "reason", get_string(halt, "failureClass"));
}

static void
add_park(struct buf *out, const struct subject *subject)
{
	const json_t *park = subject->task->park;
	double reset = get_instant(park, "resetAt", 0), now = subject->overview->now;

	buf_printf(out, "%s is rate-limited until %s",
	    get_string_or(park, "provider", "its provider"), say_when(reset, now).text);
	if (reset > now)
		buf_printf(out, ", in %s", say_duration(reset - now).text);
}

static void
add_step(struct buf *out, const struct subject *subject)
{
	const json_t *intent = subject->task->intent;
	double since = get_instant(intent, "ts", 0), now = subject->overview->now;

	buf_puts(out, say_step(intent));
	buf_puts(out, get(intent, "binding") ? ": " : "");
	add_binding(out, get(intent, "binding"));
	if (subject->standing == TASK_RUNNING && since > 0 && now >= since + 1)
		buf_printf(out, ", for %s", say_duration((double)(long long)(now - since)).text);
}

static void
add_landing(struct buf *out, const struct task_view *task)
{
	const char *review = get_string(task->commit, "review");

	buf_printf(out, "%.8s", get_string(task->commit, "commit"));
	if (equal(review, "skipped"))
		buf_puts(out, ", not reviewed");
	else if (equal(review, "self"))
		buf_puts(out, ", self-reviewed");
	if (task->rescue)
		buf_printf(out, ", after %s", get_string(task->rescue, "rung"));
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
	} else if (task->halt) {
		add_reason(out, subject_reason(subject));
	} else if (subject->standing == TASK_PARKED) {
		add_park(out, subject);
	} else if (task->intent) {
		buf_puts(out, subject->standing == TASK_RUNNING ? "" : "last seen ");
		add_step(out, subject);
	} else if (subject->wait) {
		add_wait(out, subject->wait);
	} else if (get(task->failure, "failureClass") && subject->standing != TASK_RUNNING) {
		buf_printf(out, "last failure: %s", get_string(task->failure, "failureClass"));
	}
}

void
add_bill(struct buf *out, struct bill bill)
{
	if (bill.dollars > 0 || bill.calls > bill.unpriced)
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
add_counts(struct buf *out, const struct overview *overview, const struct run_view *run)
{
	int counts[STANDING_COUNT] = { 0 };
	size_t start = out->length;

	for (size_t i = 0; i < run->task_count; i++)
		counts[task_standing(overview, run, &run->tasks[i])]++;
	for (enum standing standing = 0; standing < STANDING_COUNT; standing++)
		if (counts[standing])
			buf_printf(out, "%s%d %s", out->length > start ? ", " : "",
			    counts[standing], standing_name(standing));
	buf_puts(out, run->task_count ? "" : "no tasks");
}

static void
add_shell_word(struct buf *out, const char *word)
{
	static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
				    "0123456789_-+=./:,@%";

	if (*word && !word[strspn(word, plain)]) {
		buf_printf(out, " %s", word);
		return;
	}
	buf_puts(out, " '");
	for (; *word; word++)
		if (*word == '\'')
			buf_puts(out, "'\\''");
		else
			buf_putc(out, *word);
	buf_putc(out, '\'');
}

/* It says where the run is only as far as tc-run could not tell from where the reader stands. */
char *
command_to_steer(const struct subject *subject, const char *action, bool names_task)
{
	const json_t *started = subject->run->started;
	const char *repo = get_string(started, "repo"), *state = get_string(started, "state");
	struct buf command = { 0 };

	buf_puts(&command, "tc-run");
	if (state && strstr(get_string_or(started, "command", ""), " --state ")) {
		add_shell_word(&command, "--state");
		add_shell_word(&command, state);
	} else if (repo && !equal(repo, subject->overview->folder)) {
		add_shell_word(&command, "-C");
		add_shell_word(&command, repo);
	}
	add_shell_word(&command, action);
	add_shell_word(&command, subject->run->id);
	if (names_task)
		add_shell_word(&command, subject->task->id);
	return buf_take(&command);
}

char *
command_to_resume(const struct overview *overview, const struct run_view *run)
{
	const char *command = get_string(run->started, "command");

	return command && !run_is_live(overview, run) ? xstrdup(command) : NULL;
}

char *
command_to_land(const struct overview *overview, const struct run_view *run)
{
	const char *repo = get_string(run->started, "repo");
	struct buf command = { 0 };

	if (!get(run->started, "branch") || run_is_live(overview, run) || run->is_landed)
		return NULL;
	buf_puts(&command, "git");
	if (repo && !equal(repo, overview->folder)) {
		add_shell_word(&command, "-C");
		add_shell_word(&command, repo);
	}
	add_shell_word(&command, "merge");
	add_shell_word(&command, get_string(run->started, "branch"));
	return buf_take(&command);
}

char *
command_for_next(const struct subject *subject)
{
	if (subject->standing >= TASK_GREEN)
		return NULL;
	if (subject->standing == TASK_QUARANTINED)
		return command_to_steer(subject, "release", true);
	if (subject->standing == TASK_PARKED && run_is_live(subject->overview, subject->run))
		return command_to_steer(subject, "wake", false);
	return command_to_resume(subject->overview, subject->run);
}

const char *
subject_workspace(const struct subject *subject)
{
	const struct task_view *task = subject->task;

	return task->lacks_workspace ? NULL : get_string(task->facts, "workspace");
}

static void
push_ignored(json_t *all, const char *folder, json_t *files)
{
	json_array_append_new(
	    all, json_pack("{so sO}", "folder", string_new(folder), "files", files));
}

json_t *
subject_ignored(const struct subject *subject)
{
	const struct task_view *task = subject->task;
	json_t *all = json_array();

	each_item (files, task->kept_ignored) {
		auto_buf struct buf folder = { 0 };

		buf_printf(&folder, "%s/ignored/%s",
		    get_string_or(subject->run->started, "state", "."), task->id);
		if (files_index)
			buf_printf(&folder, ".%zu", files_index + 1);
		push_ignored(all, folder.data, files);
	}
	if (task->ignored)
		push_ignored(all, subject_workspace(subject), task->ignored);
	return all;
}

json_t *
subject_json(const struct subject *subject)
{
	const struct task_view *task = subject->task;
	auto_free char *next = command_for_next(subject);
	bool priced = task->bill.dollars > 0 || task->bill.calls > task->bill.unpriced;
	json_auto_t *ignored = subject_ignored(subject);
	json_t *line = json_object();

	put_string(line, "runId", subject->run->id);
	put_string(line, "taskId", task->id);
	put_string(line, "status", standing_name(subject->standing));
	put_string(line, "reason", subject_reason(subject));
	put_number(line, "attempts", task->attempts);
	put_number(line, "parks", task->parks);
	put_number(line, "calls", task->bill.calls);
	put_new(line, "costUsd", priced ? number_new(task->bill.dollars) : NULL);
	put_number(line, "unpricedCalls", task->bill.unpriced);
	put_number(line, "seconds",
	    (double)(long long)(task_seconds(task, ACTIVITY_COUNT) * 1e3 + 0.5) / 1e3);
	put(line, "rungs", task->rungs);
	copy_members(line, task->intent, "step");
	if (subject->wait)
		put_string(line, "waitsFor", subject->wait);
	if (subject->queue_position)
		put_number(line, "queuePosition", (double)subject->queue_position);
	copy_members(line, task->park, "resetAt");
	copy_members(line, task->commit, "commit review notProven");
	copy_members(line, subject_failure(subject),
	    "failureClass failedCheck failingIds findings outOfScope evidence logFile");
	if (subject_workspace(subject))
		put_string(line, "workspace", subject_workspace(subject));
	if (!task->commit)
		copy_members(line, task->facts, "workRef");
	if (json_array_size(ignored))
		put(line, "ignored", ignored);
	put_string(line, "next", next);
	put_flag(line, "verified", !subject->overview->trust);
	return line;
}
