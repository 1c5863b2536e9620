#include "sys/workspace/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/lock.h"

static char *
target_of(const char *link)
{
	char target[PATH_MAX + 1] = "";

	return readlink(link, target, PATH_MAX) > 0 ? xstrdup(target) : NULL;
}

static bool
is_lent(const char *home)
{
	auto_free char *borrower = xformat("%s/borrower", home), *link = target_of(borrower);
	auto_free char *target = link ? target_of(link) : NULL;

	return target && path_within(target, home);
}

/*
 * Returns a locked descriptor of the folder, or -1.  errno is EWOULDBLOCK if it is taken or lent.
 */
static int
lock_if_free(const char *home)
{
	int fd = folder_lock(home, LOCK_EX | LOCK_NB);

	if (fd >= 0 && is_lent(home)) {
		close_indirect(&fd);
		errno = EWOULDBLOCK;
	}
	return fd;
}

bool
pool_take(struct workspace *workspace, const char *pool, long long first, const char *git_dir,
    struct status *status)
{
	for (long long number = first;; number++) {
		auto_free char *home = xformat("%s/%lld", pool, number);
		int lock;

		if (!make_folders(home, status))
			return false;
		if ((lock = lock_if_free(home)) >= 0) {
			workspace_init(workspace, home, NULL, git_dir);
			workspace->lock = lock;
			return true;
		}
		if (errno != EWOULDBLOCK)
			return broken_errno(status, "cannot lock %s", home);
	}
}

bool
pool_lend(const struct workspace *workspace, const char *link, struct status *status)
{
	auto_free char *borrower = workspace_file(workspace, "borrower"),
		       *folder = path_parent(link);

	unlink(borrower);
	unlink(link);
	return make_folders(folder, status) &&
	    ((symlink(link, borrower) == 0 && symlink(workspace->path, link) == 0) ||
		broken_errno(status, "cannot make the link %s", link));
}

bool
pool_find_lent(struct workspace *workspace, const char *link, const char *git_dir)
{
	auto_free char *target = target_of(link), *home = path_parent(target ? target : link);
	auto_free char *borrower = xformat("%s/borrower", home), *lent_to = target_of(borrower);
	struct stat info;

	if (target ? !equal(lent_to, link) : lstat(link, &info) != 0 || !S_ISDIR(info.st_mode))
		return false;
	workspace_init(workspace, home, NULL, git_dir);
	return true;
}

bool
pool_give_back(const struct workspace *workspace, const char *link, struct status *status)
{
	if (equal(workspace->path, link) &&
	    !workspace_remove(workspace, "ready index exclude modules", status))
		return false;
	return remove_tree(link) || broken_errno(status, "cannot remove %s", link);
}

bool
pool_drain(const char *pool, struct status *status)
{
	json_auto_t *numbers = folder_names(pool);

	each_item (number, numbers) {
		auto_free char *home = xformat("%s/%s", pool, json_string_value(number));
		auto_close int lock = lock_if_free(home);

		if (lock >= 0 && !remove_tree(home))
			return broken_errno(status, "cannot remove %s", home);
	}
	rmdir(pool);
	return true;
}
