#include "sys/remote/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sys/file.h"
#include "sys/process/descendants.h"

enum {
	CANNOT_RUN = 127,
	GRACE_NAPS = 100,
	NAP_MILLISECONDS = 20,
};

pid_t
launch(const char *const *words, const int stdio[3], enum launching how, struct status *status)
{
	pid_t parent = getpid(), pid = fork();

	if (pid < 0)
		broken_errno(status, "cannot start %s", words[0]);
	if (pid != 0)
		return pid;
	if (how == IN_OWN_GROUP)
		setsid();
	else if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
		_exit(CANNOT_RUN);
	signal(SIGPIPE, SIG_DFL);
	for (int fd = 0; fd < 3; fd++)
		dup2(stdio[fd], fd);
	closefrom(3);
	execvp(words[0], (char *const *)words);
	perror(words[0]);
	_exit(CANNOT_RUN);
}

static int
launch_wait(pid_t pid)
{
	int how = 0;

	TEMP_FAILURE_RETRY(waitpid(pid, &how, 0));
	return exit_code_of(how);
}

bool
launch_between(const char *const *words, int input, int output, int worst, struct status *status)
{
	auto_close int errors = file_in_memory(NULL);
	pid_t pid = launch(
	    words, (int[]){ input, output < 0 ? errors : output, errors }, DIES_WITH_US, status);
	auto_free char *said = NULL;

	if (pid < 0)
		return false;
	if (launch_wait(pid) <= worst)
		return true;
	said = file_first_line(errors);
	return broken(status, "%s", *said ? said : "a program ended with no word of why");
}

static volatile sig_atomic_t group_to_end;

static void
end_with_group(int caught)
{
	if (group_to_end)
		kill(-group_to_end, SIGTERM);
	signal(caught, SIG_DFL);
	raise(caught);
}

void
launch_end_with_us(pid_t pid)
{
	group_to_end = pid;
	signal(SIGTERM, end_with_group);
}

static bool
ends_soon(pid_t pid, int naps)
{
	siginfo_t info = { 0 };

	while (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && !info.si_pid &&
	    naps--)
		poll(NULL, 0, NAP_MILLISECONDS);
	return info.si_pid;
}

static bool
empties_soon(pid_t group)
{
	for (int naps = GRACE_NAPS; naps; naps--) {
		if (kill(-group, 0) != 0)
			return true;
		poll(NULL, 0, NAP_MILLISECONDS);
	}
	return false;
}

/*
 * A program that is already exiting gets time to print its reason.  The rest of its group is
 * signalled only after it has gone: an srun whose node is down ignores SIGTERM, and its helper
 * process must survive it to cancel the job.
 */
int
launch_end_group(pid_t pid)
{
	int code;

	if (!ends_soon(pid, GRACE_NAPS / 4) && kill(pid, SIGTERM) == 0 &&
	    !ends_soon(pid, GRACE_NAPS))
		kill(pid, SIGKILL);
	code = launch_wait(pid);
	if (!empties_soon(pid) && kill(-pid, SIGTERM) == 0 && !empties_soon(pid))
		kill(-pid, SIGKILL);
	return code;
}
