#include "sys/process/supervisor.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "sys/clock.h"
#include "sys/folder.h"
#include "sys/process/descendants.h"

union rights {
	struct cmsghdr header;
	char bytes[CMSG_SPACE(sizeof(int))];
};

static void
send_descriptor(int line, int fd)
{
	union rights rights = { .header = { CMSG_LEN(sizeof(fd)), SOL_SOCKET, SCM_RIGHTS } };
	struct msghdr message = { .msg_iov = &(struct iovec){ &fd, 1 },
		.msg_iovlen = 1,
		.msg_control = &rights,
		.msg_controllen = sizeof(rights) };

	memcpy(CMSG_DATA(&rights.header), &fd, sizeof(fd));
	if (sendmsg(line, &message, MSG_NOSIGNAL) < 0)
		_exit(126);
}

int
supervisor_receive(int line, struct child_result *result)
{
	struct child_result received = { -1 };
	union rights rights;
	struct msghdr message = { .msg_iov = &(struct iovec){ &received, sizeof(received) },
		.msg_iovlen = 1,
		.msg_control = &rights,
		.msg_controllen = sizeof(rights) };
	int fd = -1;

	if (recvmsg(line, &message, MSG_CMSG_CLOEXEC) > 0 && CMSG_FIRSTHDR(&message))
		memcpy(&fd, CMSG_DATA(&rights.header), sizeof(fd));
	else
		*result = received;
	return fd;
}

static _Noreturn void
fail_to_start(const char *what)
{
	int code = errno == ENOENT ? 127 : 126;

	dprintf(
	    STDERR_FILENO, "%s: %s: %s\n", program_invocation_short_name, what, strerror(errno));
	_exit(code);
}

static _Noreturn void
become_child(const struct child *child, const int stdio[3], int line)
{
	json_t *command = boundary_command(child->boundary, child->cwd, child->argv);
	char **argv = array_as_argv(command);
	sigset_t none;
	int watched;

	for (int number = 1; number < NSIG; number++)
		signal(number, SIG_DFL);
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	for (int fd = 0; fd < 3; fd++)
		dup2(stdio[fd], fd);
	/* A new session has no terminal, and keeps a `kill 0` from reaching the supervisor. */
	setsid();
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (chdir(child->cwd) != 0)
		fail_to_start(child->cwd);
	if (!boundary_enter(child->boundary))
		fail_to_start("cannot enter the boundary");
	if (child->observer && (watched = child->observer->attach()) >= 0)
		send_descriptor(line, watched);
	closefrom(3);
	clearenv();
	each_member (name, value, child->env)
		setenv(name, json_string_value(value), 1);
	execvp(argv[0] ? argv[0] : "", argv);
	fail_to_start(argv[0]);
}

/*
 * Waits for a child to exit or for the deadline.  Returns false on SIGTERM or if our parent died.
 */
static bool
await_change(int line, int signals, double until)
{
	struct pollfd sources[] = { { line, POLLIN }, { signals, POLLIN } };
	double seconds = fmin(fmax(until - clock_elapsed(), 0), 3600);
	struct signalfd_siginfo caught = { .ssi_signo = SIGCHLD };

	poll(sources, COUNT(sources), (int)(seconds * 1000) + 1);
	if (sources[1].revents && read(signals, &caught, sizeof(caught)) < 0)
		return false;
	return !sources[0].revents && caught.ssi_signo == SIGCHLD;
}

static struct child_result
supervise(const struct child *child, pid_t pid, int line, int signals)
{
	struct child_result result = { -1 };
	double start = clock_elapsed(), until = start + child->timeout;

	while (descendants_reap(pid, &result.exit_code) &&
	    (result.exit_code < 0 || result.timed_out)) {
		if (clock_elapsed() < until) {
			if (!await_change(line, signals, until))
				return (struct child_result){ -1 };
			continue;
		}
		if (result.timed_out)
			break;
		/*
		 * Bubblewrap is spared, as its death would kill all inside it with no grace period.
		 */
		descendants_signal(SIGTERM, child->boundary->kind == BOUNDARY_BWRAP ? pid : 0);
		result.timed_out = true;
		until = clock_elapsed() + child->grace;
	}
	if (result.exit_code < 0)
		result.exit_code = 128 + SIGKILL;
	result.seconds = round((clock_elapsed() - start) * 1000) / 1000;
	return result;
}

void
supervisor_main(const struct child *child, const int stdio[3], int line)
{
	struct child_result result;
	sigset_t awaited;
	int signals;
	pid_t pid;

	sigemptyset(&awaited);
	sigaddset(&awaited, SIGCHLD);
	sigaddset(&awaited, SIGTERM);
	sigprocmask(SIG_BLOCK, &awaited, NULL);
	signal(SIGCHLD, SIG_DFL);
	/* In a session of our own, we survive a signal to our parent's group and can clean up. */
	setsid();
	if ((signals = signalfd(-1, &awaited, SFD_CLOEXEC)) < 0 ||
	    prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 || (pid = fork()) < 0)
		_exit(1);
	if (pid == 0)
		become_child(child, stdio, line);
	result = supervise(child, pid, line, signals);
	descendants_kill();
	if (send(line, &result, sizeof(result), MSG_NOSIGNAL) < 0 && child->boundary->scratch)
		remove_tree(child->boundary->scratch);
	_exit(0);
}
