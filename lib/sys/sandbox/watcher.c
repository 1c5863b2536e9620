#include "sys/sandbox/watcher.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/sandbox/listener.h"

enum {
	MOST_ATTEMPTS = 100000,
	WRITING = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC,
};

enum effect {
	OPENS,      /* opens a file that need not exist, following links */
	OPENS_HOW,  /* does the same, with its flags in a struct open_how */
	ALTERS,     /* changes an existing file, following links */
	REMOVES,    /* removes an existing directory entry */
	NAMES,      /* creates or replaces a directory entry */
	NEW_FOLDER, /* creates a folder */
};

/* The indexes of each call's directory descriptor, path and open flags.  A rename has two rows. */
static const struct syscall {
	const char *name;
	enum effect effect;
	int folder, path, flags;
} syscalls[] = {
	{ "open", OPENS, NO_ARGUMENT, 0, 1 },
	{ "openat", OPENS, 0, 1, 2 },
	{ "openat2", OPENS_HOW, 0, 1 },
	{ "creat", OPENS, NO_ARGUMENT, 0 },
	{ "truncate", ALTERS, NO_ARGUMENT, 0 },
	{ "chmod", ALTERS, NO_ARGUMENT, 0 },
	{ "fchmod", ALTERS, 0, NO_ARGUMENT },
	{ "fchmodat", ALTERS, 0, 1 },
	{ "fchmodat2", ALTERS, 0, 1 },
	{ "unlink", REMOVES, NO_ARGUMENT, 0 },
	{ "unlinkat", REMOVES, 0, 1 },
	{ "rmdir", REMOVES, NO_ARGUMENT, 0 },
	{ "rename", REMOVES, NO_ARGUMENT, 0 },
	{ "rename", NAMES, NO_ARGUMENT, 1 },
	{ "renameat", REMOVES, 0, 1 },
	{ "renameat", NAMES, 2, 3 },
	{ "renameat2", REMOVES, 0, 1 },
	{ "renameat2", NAMES, 2, 3 },
	{ "link", NAMES, NO_ARGUMENT, 1 },
	{ "linkat", NAMES, 2, 3 },
	{ "symlink", NAMES, NO_ARGUMENT, 1 },
	{ "symlinkat", NAMES, 1, 2 },
	{ "mknod", NAMES, NO_ARGUMENT, 0 },
	{ "mknodat", NAMES, 0, 1 },
	{ "mkdir", NEW_FOLDER, NO_ARGUMENT, 0 },
	{ "mkdirat", NEW_FOLDER, 0, 1 },
};

static int
attach(void)
{
	scmp_filter_ctx filter = listener_filter();

	for (const struct syscall *row = syscalls; row < syscalls + COUNT(syscalls); row++) {
		int number = seccomp_syscall_resolve_name(row->name);

		if (!row->flags)
			seccomp_rule_add(filter, SCMP_ACT_NOTIFY, number, 0);
		for (unsigned flag = 1; row->flags && flag <= WRITING; flag <<= 1)
			if (flag & WRITING)
				seccomp_rule_add(filter, SCMP_ACT_NOTIFY, number, 1,
				    SCMP_CMP(row->flags, SCMP_CMP_MASKED_EQ, flag, flag));
	}
	return listener_attach(filter);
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

/*
 * Works like realpath(), except that the path need not exist.  If its last component is a link,
 * that link is followed only when `follow` is true.
 */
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
note(struct watcher *watcher, const struct syscall *row, struct heard *heard)
{
	auto_free char *path = NULL, *real = NULL, *key = NULL;
	uint64_t flags = WRITING;
	const char *inside;
	struct stat info;
	bool exists;

	if (row->effect == OPENS_HOW && !listener_peek(heard, 2, &flags, sizeof(flags)))
		return;
	path = flags & WRITING ? listener_path(heard, row->folder, row->path) : NULL;
	if (!path || !(real = resolve(path, row->effect < REMOVES)) ||
	    !(inside = path_within(real, watcher->root)) || !*inside)
		return;
	/* mkdir -p of an existing folder, or rm -f of a missing file, would change nothing. */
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
	struct watcher *watcher = (struct watcher *)observer;
	struct heard heard;

	if (!listener_receive(listener, &heard))
		return;
	for (const struct syscall *row = syscalls; row < syscalls + COUNT(syscalls); row++)
		if (seccomp_syscall_resolve_name(row->name) == heard.call.data.nr)
			note(watcher, row, &heard);
	watcher->was_blind |= heard.was_blind;
	listener_release(listener, &heard);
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
