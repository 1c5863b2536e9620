#include "sys/sandbox/lookups.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/sandbox/listener.h"

enum {
	MOST_LINKS = 40,
	MOST_PATHS = 2000000,
	LONGEST_SHEBANG = 256,
};

enum use {
	LOOKS_UP,
	LISTS,
	OPENS,
	EXECUTES,
};

/* The indexes of each call's directory descriptor and path.  A call with two paths has two rows. */
static const struct row {
	const char *names;
	int folder, path;
	enum use use;
} rows[] = {
	{ "open", NO_ARGUMENT, 0, OPENS },
	{ "openat openat2", 0, 1, OPENS },
	{ "creat stat lstat stat64 lstat64 access readlink chdir chroot truncate chmod chown "
	  "lchown utime utimes unlink rmdir mkdir mknod statfs getxattr lgetxattr listxattr "
	  "llistxattr setxattr lsetxattr rename link",
	    NO_ARGUMENT, 0 },
	{ "rename link symlink inotify_add_watch", NO_ARGUMENT, 1 },
	{ "newfstatat fstatat64 statx faccessat faccessat2 readlinkat fchmodat "
	  "fchmodat2 fchownat utimensat futimesat unlinkat mkdirat mknodat name_to_handle_at "
	  "renameat renameat2 linkat",
	    0, 1 },
	{ "renameat renameat2 linkat", 2, 3 },
	{ "symlinkat", 1, 2 },
	{ "getdents getdents64", 0, NO_ARGUMENT, LISTS },
	{ "execve", NO_ARGUMENT, 0, EXECUTES },
	{ "execveat", 0, 1, EXECUTES },
};

/* This maps a system call's number to a bit mask of its rows. */
static unsigned rows_of_call[1024];

static void
number_calls(void)
{
	for (size_t i = 0; i < COUNT(rows); i++)
		for (const char *names = rows[i].names; *names;) {
			auto_free char *name = next_word(&names);
			int number = seccomp_syscall_resolve_name(name);

			if (number >= 0 && (size_t)number < COUNT(rows_of_call))
				rows_of_call[number] |= 1U << i;
		}
}

static int
attach_to_uses(enum use least)
{
	unsigned wanted = 0;
	scmp_filter_ctx filter = listener_filter();

	for (size_t i = 0; i < COUNT(rows); i++)
		wanted |= (unsigned)(rows[i].use >= least) << i;
	seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_NOTIFY);
	for (size_t number = 0; number < COUNT(rows_of_call); number++)
		if (rows_of_call[number] & wanted &&
		    seccomp_rule_add(filter, SCMP_ACT_NOTIFY, (int)number, 0))
			return -1;
	return listener_attach(filter);
}

static int
attach_to_all(void)
{
	return attach_to_uses(LOOKS_UP);
}

static int
attach_to_openings(void)
{
	return attach_to_uses(OPENS);
}

static void
note(struct lookups *lookups, json_t *set, const char *path)
{
	const char *root = set == lookups->opened ? lookups->opened_root : lookups->root;
	const char *inside = root ? path_within(path, root) : NULL;

	if (!inside)
		return;
	if (json_object_size(set) >= MOST_PATHS)
		lookups->was_blind = true;
	else if (set == lookups->opened)
		put_number(set, inside, get_number(set, inside, 0) + 1);
	else
		put_flag(set, *inside ? inside : ".", true);
}

/* Resolves the path as the kernel would, and records each component.  `at` holds the result. */
static bool
follow(struct lookups *lookups, struct buf *at, const char *path, int *links)
{
	if (*path == '/')
		buf_resize(at, 0);
	for (size_t length; *path; path += length + (path[length] == '/')) {
		size_t parent = at->length;
		char target[PATH_MAX];
		ssize_t size;

		if (!(length = strcspn(path, "/")) || (length == 1 && *path == '.'))
			continue;
		if (length == 2 && starts_with(path, "..")) {
			buf_resize(at, parent ? (size_t)(strrchr(at->data, '/') - at->data) : 0);
			continue;
		}
		buf_printf(at, "/%.*s", (int)length, path);
		note(lookups, lookups->paths, at->data);
		if ((size = readlink(at->data, target, sizeof(target) - 1)) < 0) {
			lookups->was_blind |= errno == EACCES && starts_with(at->data, "/proc/");
			if (errno != EINVAL)
				return false;
			continue;
		}
		target[size] = '\0';
		buf_resize(at, parent);
		if (++*links > MOST_LINKS || !follow(lookups, at, target, links))
			return false;
	}
	return true;
}

/* The kernel opens a script's interpreter without a system call that we could observe. */
static void
follow_interpreter(struct lookups *lookups, const struct heard *heard, const char *program)
{
	char line[LONGEST_SHEBANG + 1] = "", *name = line + strlen("#!");
	auto_free char *start = xformat("/proc/%u/cwd", heard->call.pid);
	auto_buf struct buf at = { 0 };
	auto_close int fd = -1;
	struct stat info;
	int links = 0;

	if (stat(program, &info) != 0 || !S_ISREG(info.st_mode) ||
	    (fd = open(program, O_RDONLY | O_NONBLOCK | O_CLOEXEC)) < 0 ||
	    read(fd, line, LONGEST_SHEBANG) < 0 || !starts_with(line, "#!"))
		return;
	name += strspn(name, " \t");
	name[strcspn(name, " \t\n")] = '\0';
	if (follow(lookups, &at, start, &links))
		follow(lookups, &at, name, &links);
}

static void
hear(struct lookups *lookups, struct heard *heard, const struct row *row)
{
	auto_free char *path = listener_path(heard, row->folder, row->path);
	auto_buf struct buf at = { 0 };
	int links = 0;

	if (!path || !follow(lookups, &at, path, &links))
		return;
	if (row->use == LISTS)
		note(lookups, lookups->listed, buf_string(&at));
	if (row->use >= OPENS)
		note(lookups, lookups->opened, buf_string(&at));
	if (row->use == EXECUTES)
		follow_interpreter(lookups, heard, buf_string(&at));
}

static void
serve(struct observer *observer, int listener)
{
	struct lookups *lookups = (struct lookups *)observer;
	struct heard heard;
	size_t number;

	if (!listener_receive(listener, &heard))
		return;
	number = (size_t)heard.call.data.nr;
	heard.was_blind =
	    heard.call.data.arch != seccomp_arch_native() || number >= COUNT(rows_of_call);
	for (size_t i = 0; !heard.was_blind && i < COUNT(rows); i++)
		if (rows_of_call[number] & 1U << i)
			hear(lookups, &heard, &rows[i]);
	lookups->was_blind |= heard.was_blind;
	listener_release(listener, &heard);
}

void
lookups_init(struct lookups *lookups, const char *root, const char *opened_root)
{
	number_calls();
	*lookups = (struct lookups){ { root ? attach_to_all : attach_to_openings, serve }, root,
		opened_root, json_object(), json_object(), json_object() };
}

void
lookups_release(struct lookups *lookups)
{
	json_decref(lookups->paths);
	json_decref(lookups->listed);
	json_decref(lookups->opened);
}

bool
lookups_are_whole(const struct lookups *lookups)
{
	return lookups->observer.attached && !lookups->was_blind;
}
