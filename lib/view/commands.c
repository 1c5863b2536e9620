#include "view/commands.h"

#include <string.h>

#include "base/text.h"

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

/*
 * Returns `tc-run ACTION RUN OPERAND`, where the operand may be NULL.  It includes --state or -C
 * only if tc-run could not find the run from the user's current folder.
 */
static char *
command_to_steer(const struct overview *overview, const struct run_view *run, const char *action,
    const char *operand)
{
	const json_t *started = run_start(run);
	const char *repo = get_string(started, "repo"), *state = get_string(started, "state");
	struct buf command = { 0 };

	buf_puts(&command, "tc-run");
	if (state && strstr(get_string_or(started, "command", ""), " --state ")) {
		add_shell_word(&command, "--state");
		add_shell_word(&command, state);
	} else if (repo && !equal(repo, overview->folder)) {
		add_shell_word(&command, "-C");
		add_shell_word(&command, repo);
	}
	add_shell_word(&command, action);
	add_shell_word(&command, run->id);
	if (operand)
		add_shell_word(&command, operand);
	return buf_take(&command);
}

char *
command_for_task(const struct subject *subject, const char *action)
{
	return command_to_steer(subject->overview, subject->run, action, subject->task->id);
}

char *
command_to_resume(const struct overview *overview, const struct run_view *run)
{
	const char *command = get_string(run_start(run), "command");

	return command && !run_is_live(overview, run) ? xstrdup(command) : NULL;
}

static bool
needs_proof(const struct overview *overview, const struct run_view *run)
{
	return overview->is_unproved || run->awaits_proof;
}

const char *
purpose_of_landing(const struct overview *overview, const struct run_view *run)
{
	if (overview->has_moved)
		return "your checkout has moved on; to prove the work on it:";
	return needs_proof(overview, run) ? "to prove the branch as it is now:" : "to land:";
}

/* The merge is --ff-only, since a real merge would make a tree that the gate has not run on. */
char *
command_to_land(const struct overview *overview, const struct run_view *run)
{
	const char *repo = get_string(run->started, "repo");
	struct buf command = { 0 };

	if (!get(run->started, "branch") || run_is_live(overview, run) || run->is_landed ||
	    overview->is_merged || !run_commits(run))
		return NULL;
	if (overview->has_moved)
		return command_to_steer(overview, run, "rebase", NULL);
	if (needs_proof(overview, run))
		return command_to_resume(overview, run);
	buf_puts(&command, "git");
	if (repo && !equal(repo, overview->folder)) {
		add_shell_word(&command, "-C");
		add_shell_word(&command, repo);
	}
	add_shell_word(&command, "merge");
	add_shell_word(&command, get_string(run->started, "branch"));
	add_shell_word(&command, "--ff-only");
	return buf_take(&command);
}

char *
command_for_next(const struct subject *subject)
{
	auto_free char *release = command_for_task(subject, "release");

	if (subject_asks(subject))
		return xformat("%s -m ANSWER", release);
	if (subject->standing == TASK_QUARANTINED || subject->standing == TASK_SKIPPED)
		return xstrdup(release);
	if (subject->standing >= TASK_GREEN)
		return NULL;
	if (subject->standing == TASK_PARKED && run_is_live(subject->overview, subject->run))
		return command_to_steer(subject->overview, subject->run, "wake", NULL);
	return command_to_resume(subject->overview, subject->run);
}
