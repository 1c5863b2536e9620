#include "verb/recover/follow.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "filter/filter.h"
#include "policy/recover/commentary.h"
#include "policy/recover/events.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "sys/process/descendants.h"

enum {
	GRACE_SECONDS = 10,
	CHUNK = 64 * 1024,
	/* A pipe holds at most 1 MiB.  Any more comes from a process that the CLI left running. */
	LAST_CHUNKS = 16,
};

const struct field follow_fields[] = {
	{ "stdoutFile", FIELD_STRING, true },
	{ "stderrFile", FIELD_STRING, true },
	{ "graceSeconds", FIELD_NUMBER },
	{ "maxCost", FIELD_NUMBER },
	{ 0 },
};

/* In both arrays, index 0 is for the CLI's standard output and index 1 for its standard error. */
struct follower {
	pid_t pid;
	int pipes[2], files[2];
	int write_error;
	struct buf line; /* the incomplete last line of standard output */
	struct ending ending;
	struct commentary log;
	double grace, max_cost;
	double deadline; /* when the CLI is next to be signalled */
	bool was_ended;
};

static void
show(struct commentary *log)
{
	write_all(STDERR_FILENO, buf_string(&log->text), log->text.length);
	buf_release(&log->text);
}

static void
set_deadline(struct follower *follower, const json_t *event)
{
	const struct ending *ending = &follower->ending;

	if (follower->was_ended)
		return;
	/* A CLI may still recover after an `error` event, and print nothing while it retries. */
	if (ending->finished && !member_is(event, "type", "error")) {
		follower->deadline = fmin(follower->deadline, clock_elapsed() + follower->grace);
	} else if (get_number(ending->usage, "costUsd", -1) >= follower->max_cost) {
		follower->deadline = 0;
	} else {
		follower->deadline = INFINITY;
	}
}

static void
take_line(struct follower *follower)
{
	const char *line = buf_string(&follower->line);
	json_auto_t *event = event_parse(line, follower->line.length);

	if (event && ending_add(&follower->ending, event)) {
		commentary_add_event(&follower->log, event);
		set_deadline(follower, event);
	} else {
		commentary_add_line(&follower->log, line, follower->line.length);
	}
	show(&follower->log);
	buf_release(&follower->line);
}

static void
take_output(struct follower *follower, const char *bytes, const char *end)
{
	while (bytes < end) {
		const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
		const char *next = newline ? newline + 1 : end;

		buf_add(&follower->line, bytes, (size_t)(next - bytes));
		if (newline || follower->line.length > REQUEST_LIMIT)
			take_line(follower);
		bytes = next;
	}
}

/* Reads what is in a pipe without blocking, and returns whether there was anything. */
static bool
pump(struct follower *follower, size_t stream)
{
	char bytes[CHUNK];
	ssize_t got = read(follower->pipes[stream], bytes, sizeof(bytes));

	if (got == 0)
		close_indirect(&follower->pipes[stream]);
	if (got <= 0)
		return false;
	if (!write_all(follower->files[stream], bytes, (size_t)got))
		follower->write_error = errno;
	if (stream)
		write_all(STDERR_FILENO, bytes, (size_t)got);
	else
		take_output(follower, bytes, bytes + got);
	return true;
}

static void
end_cli(struct follower *follower)
{
	if (!follower->was_ended)
		complain("ending the agent, which has %s",
		    follower->ending.finished ? "finished and does not exit" : "spent its maxCost");
	kill(follower->pid, follower->was_ended ? SIGKILL : SIGTERM);
	follower->was_ended = true;
	follower->deadline = clock_elapsed() + follower->grace;
}

/*
 * Returns the CLI's exit status.  It waits for the process and not for the end of its pipes,
 * because the CLI may have left a server running that holds them open.
 */
static int
attend(struct follower *follower, int signals)
{
	int how = 0;

	while (waitpid(follower->pid, &how, WNOHANG) == 0) {
		struct pollfd sources[] = { { follower->pipes[0], POLLIN },
			{ follower->pipes[1], POLLIN }, { signals, POLLIN } };
		double seconds = fmin(fmax(follower->deadline - clock_elapsed(), 0), 3600);
		struct signalfd_siginfo caught;

		poll(sources, COUNT(sources), (int)(seconds * 1000) + 1);
		for (size_t i = 0; i < 2; i++)
			if (sources[i].revents)
				pump(follower, i);
		if (read(signals, &caught, sizeof(caught)) > 0 && caught.ssi_signo == SIGTERM)
			kill(follower->pid, SIGTERM);
		if (clock_elapsed() >= follower->deadline)
			end_cli(follower);
	}
	for (size_t i = 0; i < 2; i++)
		for (int chunks = 0; chunks < LAST_CHUNKS && pump(follower, i); chunks++)
			;
	take_line(follower);
	if (follower->was_ended)
		return follower->ending.failed || !follower->ending.finished;
	return exit_code_of(how);
}

static _Noreturn void
become_cli(char **command, const int outputs[2], const sigset_t *mask)
{
	int code;

	sigprocmask(SIG_SETMASK, mask, NULL);
	dup2(outputs[0], STDOUT_FILENO);
	dup2(outputs[1], STDERR_FILENO);
	execvp(command[0], command);
	code = errno == ENOENT ? 127 : 126;
	complain("cannot run %s: %s", command[0], strerror(errno));
	_exit(code);
}

/* Returns the end of the pipe for the CLI to write, or -1. */
static int
open_stream(struct follower *follower, size_t stream, const char *path, struct status *status)
{
	int ends[2];

	follower->files[stream] = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	if (follower->files[stream] < 0 || pipe2(ends, O_CLOEXEC) != 0) {
		broken_errno(status, "cannot write %s", path);
		return -1;
	}
	follower->pipes[stream] = ends[0];
	fcntl(ends[0], F_SETFL, O_NONBLOCK);
	return ends[1];
}

static bool
run(struct follower *follower, char **command, const json_t *request, struct status *status)
{
	auto_close int out = open_stream(follower, 0, get_string(request, "stdoutFile"), status);
	auto_close int err = open_stream(follower, 1, get_string(request, "stderrFile"), status);
	auto_close int signals = -1;
	sigset_t awaited, before;

	if (out < 0 || err < 0)
		return false;
	sigemptyset(&awaited);
	sigaddset(&awaited, SIGCHLD);
	sigaddset(&awaited, SIGTERM);
	sigprocmask(SIG_BLOCK, &awaited, &before);
	signal(SIGCHLD, SIG_DFL);
	if ((signals = signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK)) < 0 ||
	    (follower->pid = fork()) < 0)
		return broken_errno(status, "cannot start a process");
	if (follower->pid == 0)
		become_cli(command, (int[]){ out, err }, &before);
	close_indirect(&out);
	close_indirect(&err);
	status->code = attend(follower, signals);
	errno = follower->write_error;
	return !errno || broken_errno(status, "cannot keep the agent's output");
}

bool
follow_command(char **command, const json_t *request, struct status *status)
{
	struct follower follower = { .pipes = { -1, -1 },
		.files = { -1, -1 },
		.grace = get_number(request, "graceSeconds", GRACE_SECONDS),
		.max_cost = get_number(request, "maxCost", INFINITY),
		.deadline = INFINITY };
	bool ran = run(&follower, command, request, status);

	for (size_t i = 0; i < 2; i++) {
		close_indirect(&follower.pipes[i]);
		close_indirect(&follower.files[i]);
	}
	ending_release(&follower.ending);
	return ran;
}
