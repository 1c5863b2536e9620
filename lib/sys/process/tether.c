#include "sys/process/tether.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "sys/folder.h"
#include "sys/process/descendants.h"

#define ASKS_FIRST "TC_TETHER_ASKS_FIRST"

enum {
	GRACE_NAPS = 250,
	NAP_MILLISECONDS = 20,
};

/*
 * Sends SIGTERM and waits a little, because a launcher that gets SIGKILL leaves its job in Slurm's
 * queue or its node allocated.  All processes are stopped while the signal is sent, so that none
 * reports another's exit as a failure.
 */
static void
ask_descendants(void)
{
	int ignored;

	descendants_signal(SIGSTOP, 0);
	descendants_signal(SIGTERM, 0);
	descendants_signal(SIGCONT, 0);
	for (int naps = GRACE_NAPS; naps && descendants_reap(0, &ignored); naps--)
		poll(NULL, 0, NAP_MILLISECONDS);
}

bool
tether_run(char **argv, struct status *status)
{
	pid_t parent = getppid(), pid;
	auto_free char *scratch = NULL;
	sigset_t awaited, before;
	int code = -1;

	sigemptyset(&awaited);
	sigaddset(&awaited, SIGCHLD);
	sigaddset(&awaited, SIGTERM);
	sigaddset(&awaited, SIGHUP);
	sigprocmask(SIG_BLOCK, &awaited, &before);
	if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 || prctl(PR_SET_PDEATHSIG, SIGTERM) != 0)
		return broken_errno(status, "cannot become a subreaper");
	if (getppid() != parent)
		return broken(status, "our parent has died");
	if (!(scratch = make_scratch(status)))
		return false;
	if ((pid = fork()) == 0) {
		sigprocmask(SIG_SETMASK, &before, NULL);
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		setenv("TMPDIR", scratch, 1);
		unsetenv(ASKS_FIRST);
		execvp(argv[0], argv);
		code = errno == ENOENT ? 127 : 126;
		perror(argv[0]);
		_exit(code);
	}
	if (pid < 0)
		broken_errno(status, "cannot start a process");
	while (descendants_reap(pid, &code) && code < 0) {
		int caught = sigwaitinfo(&awaited, NULL);

		/* SIGHUP has no effect if it was being ignored, as under nohup. */
		if (caught == SIGTERM || (caught == SIGHUP && signal(SIGHUP, SIG_IGN) != SIG_IGN))
			code = 128 + caught;
	}
	if (getenv(ASKS_FIRST))
		ask_descendants();
	descendants_kill();
	remove_tree(scratch);
	if (pid > 0)
		status->code = code;
	return pid > 0;
}
