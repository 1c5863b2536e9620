#include "view/notes.h"

#include "base/containers.h"
#include "base/instant.h"
#include "base/text.h"
#include "view/failure.h"
#include "view/words.h"

enum {
	LISTED = 6
};

static json_t *
add_note(json_t *notes, enum ink ink, const char *label, const char *text)
{
	json_t *note =
	    json_pack("{ss so si}", "label", label, "text", string_new(text), "ink", ink);

	json_array_append_new(notes, note);
	return note;
}

static void
add_list(json_t *notes, enum ink ink, const char *label, const json_t *strings, size_t most)
{
	auto_buf struct buf text = { 0 };

	add_some(&text, strings, most);
	if (text.length)
		add_note(notes, ink, label, text.data);
}

static void
add_once(json_t *set, const json_t *string)
{
	if (json_is_string(string))
		put_flag(set, json_string_value(string), true);
}

static void
add_set(json_t *notes, const char *label, const json_t *set)
{
	json_auto_t *strings = json_array();

	each_member (key, value, set)
		push_string(strings, key);
	add_list(notes, INK_YELLOW, label, strings, LISTED);
}

static void
note_failed_step(json_t *notes, const json_t *receipt)
{
	static const struct term labels[] = {
		{ "baseline", "baseline failed" },
		{ "land", "land failed" },
		{ "push", "push failed" },
		{ "replan", "the plan's last edit was not taken" },
		{ 0 },
	};
	const char *label = meaning_of(labels, get_string(receipt, "step"));
	auto_buf struct buf reason = { 0 };

	if (!member_is(receipt, "outcome", "failed"))
		return;
	add_plain_reason(&reason, receipt);
	add_note(notes, INK_RED, label ? label : "a step failed",
	    reason.length ? reason.data : "see tc-run's messages");
	if (!says_nothing(get_string(receipt, "evidence")))
		add_note(notes, INK_FAINT, "it said", get_string(receipt, "evidence"));
	if (get(receipt, "logFile"))
		put_flag(add_note(notes, INK_FAINT, "log", get_string(receipt, "logFile")), "local",
		    true);
}

static void
note_outage(json_t *notes, const char *provider, const json_t *outage, double now)
{
	const json_t *probe = get(outage, "probe");
	auto_buf struct buf text = { 0 };

	buf_printf(
	    &text, "%s, since %s", provider, say_when(get_number(outage, "since", 0), now).text);
	if (get_number(outage, "next", 0) > now)
		buf_printf(&text, ", next probe in %s",
		    say_duration(get_number(outage, "next", 0) - now).text);
	buf_puts(&text, is_fault(probe) || get(probe, "evidence") ? ": " : "");
	if (get(probe, "evidence"))
		add_flowed(&text, get_string(probe, "evidence"));
	else
		add_fault(&text, probe);
	add_note(notes, INK_RED, "down", text.data);
}

static bool
is_broken(const struct run_view *run)
{
	return member_is(run->ended, "reason", "broken");
}

/* These notes are local, because a worker's command names the user's own machines. */
static void
note_losses(json_t *notes, enum ink ink, const struct run_view *run)
{
	json_auto_t *losses = run_losses(run);

	each_item (loss, losses) {
		const char *command = json_string_value(json_array_get(
		    get(run_start(run), "workers"), (size_t)get_integer(loss, "worker", 0)));
		auto_free char *label = xformat("%s lost %s%s", say_worker(loss).text,
		    say_count((int)get_integer(loss, "lostJobs", 0), "job").text,
		    get_flag(loss, "unfit") ? ", and is unfit" : "");
		auto_buf struct buf text = { 0 };

		buf_puts(&text, get_string_or(loss, "reason", "no reason was given"));
		if (!says_nothing(get_string(loss, "evidence")))
			buf_printf(&text, ": %s", get_string(loss, "evidence"));
		if (command)
			buf_printf(&text, " (%s)", command);
		put_flag(add_note(notes, ink, label, text.data), "local", true);
	}
}

/* A provider that is still down needs no attention once its fallback has finished every task. */
static bool
has_work_left(const struct run_view *run)
{
	each_task (task, run)
		if (!task->commit && !task->skipped && !task->dropped)
			return true;
	return !run->task_count;
}

json_t *
notes_of_trouble(const struct overview *overview, const struct run_view *run)
{
	json_t *notes = json_array();

	if (is_broken(run))
		note_losses(notes, INK_RED, run);
	note_failed_step(notes, run->baseline);
	each_member (step, receipt, run->delivery)
		note_failed_step(notes, receipt);
	each_member (provider, outage, run->outages)
		if (get(outage, "probe") && has_work_left(run))
			note_outage(notes, provider, outage, overview->now);
	return notes;
}

/* A journal from before the scheduler does not record kinds of proof, so its tasks get no kind. */
static const char *
kind_of_green(const struct subject *subject)
{
	if (!subject->task->commit || subject_is_to_read(subject))
		return NULL;
	if (subject_reason(subject))
		return subject_reason(subject);
	return get_string_or(
	    subject->task->commit, "proof", subject->overview->has_schedule ? "unknown" : NULL);
}

json_t *
notes_of_proofs(const struct subject *subjects, size_t most)
{
	static const struct {
		const char *word, *label;
		enum ink ink;
	} kinds[] = {
		{ "demonstrated", "safe, demonstrated by a test that fails without it", INK_GREEN },
		{ "exercised", "safe, exercised by the tests", INK_GREEN },
		{ "untested", "untested, as no test loads what it changed", INK_YELLOW },
		{ "unknown", "passed the gate; no more is known", INK_PLAIN },
		{ "already_done", "already done, so no commit", INK_GREEN },
	};
	json_t *notes = json_array();

	for (size_t i = 0; i < COUNT(kinds); i++) {
		json_auto_t *names = json_array();

		for (const struct subject *each = subjects; each->task; each++)
			if (equal(kind_of_green(each), kinds[i].word))
				push_string(names, each->task->id);
		add_list(notes, kinds[i].ink, kinds[i].label, names, most);
	}
	return notes;
}

static const json_t *
attention_of(const struct task_view *task, const char *kind)
{
	return get_item_with(get(task->commit, "attention"), "kind", kind);
}

static void
note_flakes(json_t *notes, const struct run_view *run)
{
	json_auto_t *details = json_object(), *met = json_array();

	each_task (task, run)
		if (attention_of(task, "flaky")) {
			add_once(details, get(attention_of(task, "flaky"), "detail"));
			push_string(met, task->id);
		}
	add_set(notes, "flaky, having passed and failed on one tree",
	    json_object_size(run->flaky) ? run->flaky : details);
	add_list(notes, INK_YELLOW, "met a flake", met, LISTED);
	if (run->one_at_a_time)
		add_note(notes, INK_YELLOW, "the gate runs one at a time",
		    "it failed beside itself and passed alone");
}

static void
note_landings(json_t *notes, const struct run_view *run)
{
	json_auto_t *red = json_object(), *left_files = json_array();
	json_auto_t *unreviewed = json_array(), *self_reviewed = json_array();

	each_task (task, run) {
		each_item (test, get(task->commit, "notProven"))
			add_once(red, test);
		if (member_is(task->commit, "review", "skipped"))
			push_string(unreviewed, task->id);
		if (member_is(task->commit, "review", "self"))
			push_string(self_reviewed, task->id);
		if (task->commit && json_array_size(task->kept_ignored) &&
		    !attention_of(task, "ignored"))
			push_string(left_files, task->id);
	}
	add_set(notes, "not proven, as red before the run", red);
	add_list(notes, INK_YELLOW, "not reviewed", unreviewed, LISTED);
	add_list(notes, INK_YELLOW, "reviewed only by their own coder", self_reviewed, LISTED);
	add_list(notes, INK_YELLOW, "wrote ignored files, which were kept but did not land",
	    left_files, LISTED);
}

static void
note_steering(json_t *notes, const struct run_view *run)
{
	json_auto_t *skipped = json_array(), *unlanded = json_array();

	each_task (task, run) {
		if (task->skipped && !task->commit && !task->dropped)
			push_string(skipped, task->id);
		else if (task->rewind && !task->halt && !task->commit && !task->dropped)
			push_string(unlanded, task->id);
	}
	add_list(notes, INK_PLAIN, "skipped", skipped, LISTED);
	add_list(notes, INK_YELLOW, "off the branch until proved again", unlanded, LISTED);
	if (get(run->rewind, "savedRef"))
		put_flag(add_note(notes, INK_FAINT,
			     get(run->rewind, "rejected") ? "the branch before the rejection"
							  : "the branch before the rebase",
			     get_string(run->rewind, "savedRef")),
		    "local", true);
}

json_t *
notes_of_caveats(const struct run_view *run)
{
	json_t *notes = json_array();

	note_flakes(notes, run);
	note_landings(notes, run);
	if (member_is(run->started, "boundary", "none"))
		add_note(notes, INK_YELLOW, "no sandbox", "agents and checks ran unconfined");
	note_steering(notes, run);
	if (!is_broken(run))
		note_losses(notes, INK_YELLOW, run);
	each_member (provider, outage, run->outages) {
		double end = run_seconds(run);
		double seconds = get_number(outage, "seconds", 0) +
		    (has_work_left(run) ? 0 : end - get_number(outage, "from", end));
		auto_free char *text = xformat("%s, for %s", provider, say_duration(seconds).text);

		if (seconds > 0)
			add_note(notes, INK_FAINT, "was down", text);
	}
	return notes;
}
