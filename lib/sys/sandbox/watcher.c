#include "sys/sandbox/watcher.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"

enum {
	NONE = -1,
	MOST_ATTEMPTS = 100000,
	WRITING = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC,
};

enum effect {
	OPENS,      /* a file that may not be there yet, through a link */
	OPENS_HOW,  /* the same, with its flags in a struct */
	ALTERS,     /* one that is there, through a link */
	REMOVES,    /* a name that is there */
	NAMES,      /* one that may be */
	NEW_FOLDER, /* one that is not */
};

/* Which arguments hold a folder's descriptor, a path and open flags.  A rename has two rows. */
static const struct syscall {
	const char *name;
	enum effect effect;
	int folder, path, flags;
} syscalls[] = {
	{ "open", OPENS, NONE, 0, 1 },
	{ "openat", OPENS, 0, 1, 2 },
	{ "openat2", OPENS_HOW, 0, 1 },
	{ "creat", OPENS, NONE, 0 },
	{ "truncate", ALTERS, NONE, 0 },
	{ "chmod", ALTERS, NONE, 0 },
	{ "fchmod", ALTERS, 0, NONE },
	{ "fchmodat", ALTERS, 0, 1 },
	{ "fchmodat2", ALTERS, 0, 1 },
	{ "unlink", REMOVES, NONE, 0 },
	{ "unlinkat", REMOVES, 0, 1 },
	{ "rmdir", REMOVES, NONE, 0 },
	{ "rename", REMOVES, NONE, 0 },
	{ "rename", NAMES, NONE, 1 },
	{ "renameat", REMOVES, 0, 1 },
	{ "renameat", NAMES, 2, 3 },
	{ "renameat2", REMOVES, 0, 1 },
	{ "renameat2", NAMES, 2, 3 },
	{ "link", NAMES, NONE, 1 },
	{ "linkat", NAMES, 2, 3 },
	{ "symlink", NAMES, NONE, 1 },
	{ "symlinkat", NAMES, 1, 2 },
	{ "mknod", NAMES, NONE, 0 },
	{ "mknodat", NAMES, 0, 1 },
	{ "mkdir", NEW_FOLDER, NONE, 0 },
	{ "mkdirat", NEW_FOLDER, 0, 1 },
};

static int
attach(void)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

	seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ALLOW);
	/* A ring would open files out of sight; those who ask for one do without. */
	seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(io_uring_setup), 0);
	for (const struct syscall *row = syscalls; row < syscalls + COUNT(syscalls); row++) {
		int number = seccomp_syscall_resolve_name(row->name);

		if (!row->flags)
			seccomp_rule_add(filter, SCMP_ACT_NOTIFY, number, 0);
		for (unsigned flag = 1; row->flags && flag <= WRITING; flag <<= 1)
			if (flag & WRITING)
				seccomp_rule_add(filter, SCMP_ACT_NOTIFY, number, 1,
				    SCMP_CMP(row->flags, SCMP_CMP_MASKED_EQ, flag, flag));
	}
	return seccomp_load(filter) == 0 ? seccomp_notify_fd(filter) : -1;
}

bool
watcher_works(void)
{
	int how = 1;
	pid_t pid = fork();

	if (pid == 0)
		_exit(attach() < 0);
	return pid > 0 && waitpid(pid, &how, 0) == pid && how == 0;
}

static bool
peek(struct watcher *watcher, pid_t pid, uint64_t address, void *into, size_t size)
{
	struct iovec ours = { into, size };
	struct iovec theirs = { (void *)address, size }; /* NOLINT(performance-no-int-to-ptr) */

	if (process_vm_readv(pid, &ours, 1, &theirs, 1, 0) > 0)
		return true;
	watcher->was_blind = watcher->was_blind || (errno != EFAULT && errno != ESRCH);
	return false;
}

/* The path as we have to spell it to reach what the process meant. */
static char *
from_here(pid_t pid, int folder, const char *path)
{
	const char *rest;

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

/* With every link followed, but for the last name if `follow` is false; that need not exist. */
static char *
resolve(const char *path, bool follow)
{
	auto_free char *parent = path_parent(path), *above = NULL;
	const char *name = strrchr(path, '/');
	char *real = follow ? realpath(path, NULL) : NULL;

	if (real || !name || equal(parent, path) || !(above = resolve(parent, true)))
		return real;
	return xformat("%s%s", above, name);
}

static void
note(struct watcher *watcher, const struct syscall *row, const struct seccomp_notif *call)
{
	const __u64 *arguments = call->data.args;
	pid_t pid = (pid_t)call->pid;
	char given[PATH_MAX + 1] = "";
	auto_free char *path = NULL, *real = NULL, *key = NULL;
	uint64_t flags = WRITING;
	const char *inside;
	struct stat info;
	bool exists;

	if (row->effect == OPENS_HOW && !peek(watcher, pid, arguments[2], &flags, sizeof(flags)))
		return;
	if (!(flags & WRITING) ||
	    (row->path != NONE && !peek(watcher, pid, arguments[row->path], given, PATH_MAX)))
		return;
	for (size_t end = strlen(given); end > 1 && given[end - 1] == '/';)
		given[--end] = '\0';
	path = from_here(pid, row->folder == NONE ? AT_FDCWD : (int)arguments[row->folder], given);
	if (!path || !(real = resolve(path, row->effect < REMOVES)) ||
	    !(inside = path_within(real, watcher->root)) || !*inside)
		return;
	/* mkdir -p of what is there, and rm -f of what is not, would have changed nothing. */
	exists = lstat(real, &info) == 0;
	if (exists ? row->effect == NEW_FOLDER : row->effect == ALTERS || row->effect == REMOVES)
		return;
	key = xformat("%s%s", inside, row->effect == NEW_FOLDER ? "/" : "");
	if (json_object_size(watcher->attempts) < MOST_ATTEMPTS)
		put_flag(watcher->attempts, key, true);
	else
		watcher->was_blind = true;
}

static void
serve(struct observer *observer, int listener)
{
	struct seccomp_notif call = { 0 };
	struct seccomp_notif_resp reply = { .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE };

	if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
		return;
	for (const struct syscall *row = syscalls; row < syscalls + COUNT(syscalls); row++)
		if (seccomp_syscall_resolve_name(row->name) == call.data.nr)
			note((struct watcher *)observer, row, &call);
	reply.id = call.id;
	ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
}

void
watcher_init(struct watcher *watcher, const char *root)
{
	*watcher = (struct watcher){ { attach, serve }, root, json_object() };
}

void
watcher_release(struct watcher *watcher)
{
	json_decref(watcher->attempts);
}
