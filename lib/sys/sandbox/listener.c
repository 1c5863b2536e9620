#include "sys/sandbox/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

#include "base/text.h"
#include "sys/file.h"

scmp_filter_ctx
listener_filter(void)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

	seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ALLOW);
	/* io_uring could open files unseen.  Programs fall back to ordinary calls on ENOSYS. */
	seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(io_uring_setup), 0);
	return filter;
}

int
listener_attach(scmp_filter_ctx filter)
{
	return seccomp_load(filter) == 0 ? seccomp_notify_fd(filter) : -1;
}

bool
listener_receive(int fd, struct heard *heard)
{
	memset(heard, 0, sizeof(*heard));
	return ioctl(fd, SECCOMP_IOCTL_NOTIF_RECV, &heard->call) == 0;
}

void
listener_release(int fd, const struct heard *heard)
{
	struct seccomp_notif_resp reply = { heard->call.id,
		.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE };

	ioctl(fd, SECCOMP_IOCTL_NOTIF_SEND, &reply);
}

bool
listener_peek(struct heard *heard, int argument, void *into, size_t size)
{
	struct iovec ours = { into, size };
	/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
	struct iovec theirs = { (void *)heard->call.data.args[argument], size };

	if (process_vm_readv((pid_t)heard->call.pid, &ours, 1, &theirs, 1, 0) > 0)
		return true;
	heard->was_blind = heard->was_blind || (errno != EFAULT && errno != ESRCH);
	return false;
}

char *
listener_path(struct heard *heard, int folder_argument, int path_argument)
{
	int folder =
	    folder_argument == NO_ARGUMENT ? AT_FDCWD : (int)heard->call.data.args[folder_argument];
	pid_t pid = (pid_t)heard->call.pid;
	char path[PATH_MAX + 1] = "";
	const char *rest;

	if (path_argument != NO_ARGUMENT && !listener_peek(heard, path_argument, path, PATH_MAX))
		return NULL;
	for (size_t end = strlen(path); end > 1 && path[end - 1] == '/';)
		path[--end] = '\0';
	if (*path != '/' && folder == AT_FDCWD)
		return xformat("/proc/%d/cwd/%s", pid, path);
	if (*path != '/')
		return xformat("/proc/%d/fd/%d%s%s", pid, folder, *path ? "/" : "", path);
	if ((rest = path_within(path, "/proc/self")))
		return xformat("/proc/%d/%s", pid, rest);
	if ((rest = path_within(path, "/dev/fd")))
		return xformat("/proc/%d/fd/%s", pid, rest);
	return starts_with(path, "/dev/std") ? NULL : xstrdup(path);
}
