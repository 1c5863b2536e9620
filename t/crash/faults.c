/*
 * Preloaded into a whole run, this counts its writes and makes one of them go wrong.
 * A write is an append to the journal, or the rename or link by which git makes an object,
 * an index or a ref visible.
 *
 * FAULT_COUNTER	a file that holds the count, and after it the pid of tc-run
 * FAULT_KIND		kill: there is a point before and after each write, and tc-run dies at one
 *			space, sync: from one write or sync on, they all fail
 * FAULT_AT		that point, from 1; with 0 nothing goes wrong
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct {
	atomic_int count;
	int victim;
} * shared;

static bool is_git;

/* Inside the boundary the counter cannot be written, so agents and checks go undisturbed. */
__attribute__((constructor)) static void
attach(void)
{
	const char *path = getenv("FAULT_COUNTER");
	int fd;

	is_git = strcmp(program_invocation_short_name, "git") == 0;
	if (!path || (!is_git && strncmp(program_invocation_short_name, "tc-", 3) != 0) ||
	    (fd = open(path, O_RDWR | O_CLOEXEC)) < 0)
		return;
	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	close(fd);
}

static bool
has_come(const char *kind)
{
	const char *chosen = getenv("FAULT_KIND"), *at = getenv("FAULT_AT");
	long point = at ? strtol(at, NULL, 10) : 0;

	return shared && chosen && strcmp(chosen, kind) == 0 && ++shared->count >= point && point;
}

/*
 * On the tether we stay where we are, for tc-run's death to end us too.  Its own last append
 * is on none, and runs to its end while the next tc-run waits.
 */
static void
kill_point(bool is_tethered)
{
	if (!has_come("kill"))
		return;
	kill(shared->victim, SIGKILL);
	if (is_tethered)
		for (;;)
			pause();
}

static bool
is_journal(int fd)
{
	char link[64], path[PATH_MAX] = "";

	snprintf(link, sizeof(link), "/proc/self/fd/%d", fd);
	return shared && !is_git && readlink(link, path, sizeof(path) - 1) > 0 &&
	    strcmp(basename(path), "journal.ndjson") == 0;
}

ssize_t
write(int fd, const void *buf, size_t n)
{
	static const char last[] = "\"type\":\"run.ended\"";
	bool is_tethered;
	ssize_t written;

	if (!is_journal(fd))
		return syscall(SYS_write, fd, buf, n);
	if (has_come("space")) {
		syscall(SYS_write, fd, buf, n / 2);
		errno = ENOSPC;
		return -1;
	}
	is_tethered = !memmem(buf, n, last, strlen(last));
	kill_point(is_tethered);
	written = syscall(SYS_write, fd, buf, n);
	kill_point(is_tethered);
	return written;
}

static int
publish(long call, const char *from, const char *to)
{
	int result;

	if (!is_git)
		return (int)syscall(call, AT_FDCWD, from, AT_FDCWD, to, 0);
	if (has_come("space")) {
		errno = ENOSPC;
		return -1;
	}
	kill_point(true);
	result = (int)syscall(call, AT_FDCWD, from, AT_FDCWD, to, 0);
	kill_point(true);
	return result;
}

int
rename(const char *old, const char *new)
{
	return publish(SYS_renameat2, old, new);
}

int
link(const char *from, const char *to)
{
	return publish(SYS_linkat, from, to);
}

/* No power is cut here, so a real sync would only take time. */
int
fsync(int fd)
{
	(void)fd;
	errno = EIO;
	return has_come("sync") ? -1 : 0;
}

int
fdatasync(int fildes)
{
	return fsync(fildes);
}
