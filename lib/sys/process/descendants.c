#include "sys/process/descendants.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sys/file.h"

/* A reused pid could make the chain of parents loop.  No real chain is this long. */
enum {
	MOST_GENERATIONS = 4096
};

int
exit_code_of(int wait_status)
{
	return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

static pid_t
parent_of(pid_t pid)
{
	auto_free char *path = xformat("/proc/%ld/stat", (long)pid);
	auto_close int fd = open(path, O_RDONLY | O_CLOEXEC);
	char line[256] = "";
	const char *name_end;

	/* The line is "PID (NAME) STATE PARENT ...", and NAME may contain any character. */
	if (fd < 0 || read(fd, line, sizeof(line) - 1) <= 0 || !(name_end = strrchr(line, ')')))
		return 0;
	return (pid_t)strtol(name_end + strlen(") S "), NULL, 10);
}

static bool
descends_from_us(pid_t pid, int generations)
{
	while (generations-- && (pid = parent_of(pid)) > 0)
		if (pid == getpid())
			return true;
	return false;
}

static int
signal_generations(int signal, int generations, pid_t spared)
{
	DIR *processes = opendir("/proc");
	int reached = 0;

	if (!processes)
		return 0;
	for (struct dirent *entry; (entry = readdir(processes));) {
		pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);

		if (pid > 0 && pid != spared && descends_from_us(pid, generations))
			reached += kill(pid, signal) == 0;
	}
	closedir(processes);
	return reached;
}

void
descendants_signal(int signal, pid_t spared)
{
	signal_generations(signal, MOST_GENERATIONS, spared);
}

bool
descendants_reap(pid_t child, int *exit_code)
{
	int how;
	pid_t dead;

	while ((dead = waitpid(-1, &how, WNOHANG | __WALL)) > 0)
		if (dead == child)
			*exit_code = exit_code_of(how);
	return dead == 0;
}

void
descendants_kill(void)
{
	int ignored;

	/*
	 * The loop ends if the only children left are those that we may not signal, as after sudo.
	 */
	while (descendants_reap(0, &ignored) && signal_generations(SIGKILL, 1, 0))
		waitpid(-1, NULL, __WALL);
}
