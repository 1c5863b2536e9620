#include "sys/child.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sys/file.h"
#include "sys/process/sink.h"
#include "sys/process/supervisor.h"

/* Copies output and serves the observer until the supervisor sends the result or dies. */
static void
attend(const struct child *child, struct sink sinks[2], int line, struct child_result *result)
{
	auto_close int watched = -1;

	for (;;) {
		struct pollfd sources[] = { { sinks[0].source, POLLIN },
			{ sinks[1].source, POLLIN }, { watched, POLLIN }, { line, POLLIN } };

		if (poll(sources, COUNT(sources), -1) < 0 && errno != EINTR)
			return;
		for (size_t i = 0; i < 2; i++)
			if (sources[i].revents)
				sink_pump(&sinks[i]);
		if (sources[2].revents & POLLIN)
			child->observer->serve(child->observer, watched);
		else if (sources[2].revents)
			close_indirect(&watched);
		if (!sources[3].revents)
			continue;
		close_indirect(&watched);
		if ((watched = supervisor_receive(line, result)) < 0)
			return;
		child->observer->attached = true;
	}
}

static bool
run_into(const struct child *child, struct sink sinks[2], struct child_result *result,
    struct status *status)
{
	bool merged = child->stderr_file == child->stdout_file;
	auto_close int input = file_in_memory(child->input);
	auto_close int output = sink_open(&sinks[0], child->stdout_file, status);
	auto_close int errors = merged ? -1 : sink_open(&sinks[1], child->stderr_file, status);
	int line[2];
	pid_t supervisor;

	if (output < 0 || (!merged && errors < 0))
		return false;
	if (input < 0 || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, line) != 0)
		return broken_errno(status, "cannot start a process");
	if ((supervisor = fork()) == 0) {
		close(line[0]);
		supervisor_main(child, (int[]){ input, output, merged ? output : errors }, line[1]);
	}
	close(line[1]);
	if (supervisor > 0)
		attend(child, sinks, line[0], result);
	close(line[0]);
	if (supervisor < 0)
		return broken_errno(status, "cannot start a process");
	waitpid(supervisor, NULL, 0);
	return result->exit_code >= 0 ||
	    broken(status, "the process that kept the deadline was killed");
}

bool
child_run(const struct child *child, struct child_result *result, struct status *status)
{
	struct sink sinks[] = { { -1, -1 }, { -1, -1 } };
	bool ran;

	*result = (struct child_result){ -1 };
	ran = run_into(child, sinks, result, status);
	for (size_t i = 0; i < COUNT(sinks); i++)
		ran = sink_close(&sinks[i], status) && ran;
	return ran;
}
