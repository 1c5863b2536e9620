#include "sys/tree_guard.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/git.h"

/* "MODE" for a folder, whose times say nothing that its entries do not. */
static json_t *
stamp_of(const struct stat *info)
{
	if (S_ISDIR(info->st_mode))
		return json_sprintf("%o", info->st_mode);
	return json_sprintf("%o %llu %lld %lld.%ld", info->st_mode,
	    (unsigned long long)info->st_ino, (long long)info->st_size,
	    (long long)info->st_ctim.tv_sec, info->st_ctim.tv_nsec);
}

static mode_t
mode_of(const json_t *stamp)
{
	return stamp ? (mode_t)strtoul(json_string_value(stamp), NULL, 8) : 0;
}

/* Parents come before their entries.  A folder that `known` lacks is not entered. */
static void
walk(const struct tree_guard *guard, const char *folder, const json_t *known, json_t *stamps)
{
	json_auto_t *names = folder_names(folder);

	each_item (name, names) {
		auto_free char *path = xformat("%s/%s", folder, json_string_value(name));
		const char *inside = path_within(path, guard->root);
		struct stat info;

		if (!inside || equal(path, guard->spared) || lstat(path, &info) != 0)
			continue;
		put_new(stamps, inside, stamp_of(&info));
		if (S_ISDIR(info.st_mode) && !equal(json_string_value(name), ".git") &&
		    (!known || S_ISDIR(mode_of(get(known, inside)))))
			walk(guard, path, known, stamps);
	}
}

static json_t *
look(const struct tree_guard *guard)
{
	json_t *stamps = json_object();

	walk(guard, guard->root, guard->before, stamps);
	return stamps;
}

void
tree_guard_init(struct tree_guard *guard, const char *root, const char *spared)
{
	*guard = (struct tree_guard){ root, spared, .copies = json_object() };
	guard->before = look(guard);
}

void
tree_guard_release(struct tree_guard *guard)
{
	if (guard->store)
		remove_tree(guard->store);
	free(guard->store);
	json_decref(guard->before);
	json_decref(guard->copies);
}

static bool
copy_file(const char *from, const char *to, mode_t mode)
{
	auto_close int source = -1, target = -1;
	char link[PATH_MAX + 1] = "";
	ssize_t sent;

	if (S_ISLNK(mode))
		return readlink(from, link, PATH_MAX) > 0 && symlink(link, to) == 0;
	if ((source = open(from, O_RDONLY | O_NOFOLLOW | O_CLOEXEC)) < 0 ||
	    (target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) < 0)
		return false;
	while ((sent = sendfile(target, source, NULL, INT_MAX)) > 0)
		;
	return sent == 0 && fchmod(target, mode & ALLPERMS) == 0;
}

bool
tree_guard_keep_copies(struct tree_guard *guard, struct status *status)
{
	json_auto_t *uncommitted =
	    git_paths(guard->root, "ls-files -z --modified --others --exclude-standard", NULL);

	each_member (inside, listed, uncommitted) {
		mode_t mode = mode_of(get(guard->before, inside));
		auto_free char *path = xformat("%s/%s", guard->root, inside), *copy = NULL;

		if (!S_ISREG(mode) && !S_ISLNK(mode))
			continue;
		if (!guard->store && !(guard->store = make_scratch(status)))
			return false;
		copy = xformat("%s/%zu", guard->store, json_object_size(guard->copies));
		if (!copy_file(path, copy, mode))
			return broken_errno(status, "cannot keep a copy of %s", path);
		put_string(guard->copies, inside, copy);
	}
	return true;
}

void
tree_guard_forget(struct tree_guard *guard, const char *path)
{
	auto_free char *real = path ? realpath(path, NULL) : NULL;
	const char *inside = real ? path_within(real, guard->root) : NULL;
	struct stat info;

	if (inside && lstat(real, &info) == 0)
		put_new(guard->before, inside, stamp_of(&info));
}

static void
add_new_paths(const struct tree_guard *guard, const json_t *now, json_t *paths)
{
	each_member (inside, stamp, now)
		if (!get(guard->before, inside))
			put_flag(paths, inside, true);
}

json_t *
tree_guard_changes(const struct tree_guard *guard)
{
	json_auto_t *now = look(guard), *changed = json_object();

	add_new_paths(guard, now, changed);
	each_member (inside, stamp, guard->before)
		if (!same_member(guard->before, now, inside))
			put_flag(changed, inside, true);
	return git_visible(guard->root, changed);
}

/* Whatever has taken its place goes first, so that nothing is written through a link. */
static bool
put_back(const struct tree_guard *guard, const char *inside, mode_t was)
{
	auto_free char *path = xformat("%s/%s", guard->root, inside);
	const char *copy = get_string(guard->copies, inside);

	return remove_tree(path) &&
	    (copy ? copy_file(copy, path, was) : mkdir(path, was & ALLPERMS) == 0);
}

static bool
restore_tracked(const struct tree_guard *guard, const json_t *changed, struct status *status)
{
	json_auto_t *tracked = git_paths(guard->root, "ls-files -z --cached", NULL);
	auto_buf struct buf paths = { 0 }, ignored = { 0 };

	each_member (inside, listed, changed)
		if (get(tracked, inside))
			buf_add(&paths, inside, strlen(inside) + 1);
	return !paths.length ||
	    git_run(guard->root, "checkout-index -f -z --stdin", &paths, &ignored) == 0 ||
	    broken(status, "git cannot put back the files that a check changed in %s", guard->root);
}

bool
tree_guard_restore(struct tree_guard *guard, struct status *status)
{
	json_auto_t *now = look(guard), *others = json_object();

	each_member (inside, stamp, guard->before) {
		if (same_member(guard->before, now, inside))
			continue;
		/* A folder that could not be read hid what is in it. */
		if (S_ISDIR(mode_of(stamp)) && S_ISDIR(mode_of(get(now, inside)))) {
			auto_free char *path = xformat("%s/%s", guard->root, inside);

			chmod(path, mode_of(stamp) & ALLPERMS);
			walk(guard, path, guard->before, now);
		} else if (!S_ISDIR(mode_of(stamp)) && !get(guard->copies, inside)) {
			put_flag(others, inside, true);
		} else if (!put_back(guard, inside, mode_of(stamp))) {
			return broken_errno(status, "cannot put back %s/%s", guard->root, inside);
		}
	}
	return !json_object_size(others) || restore_tracked(guard, others, status);
}

bool
tree_guard_sweep(const struct tree_guard *guard, bool keep_ignored, struct status *status)
{
	json_auto_t *now = look(guard), *made = json_object(), *litter = NULL;

	add_new_paths(guard, now, made);
	litter = keep_ignored ? git_visible(guard->root, made) : json_incref(made);
	each_member (inside, listed, litter) {
		auto_free char *path = xformat("%s/%s", guard->root, inside);

		if (!remove_tree(path))
			return broken_errno(status, "cannot remove %s", path);
	}
	return true;
}
