#include "sys/tree_guard.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/stamps.h"

struct survey {
	const struct tree_guard *guard;
	json_t *stamps;
};

static mode_t
mode_of(const json_t *stamp)
{
	return stamp_mode(json_string_value(stamp));
}

/* The walk does not descend into a new folder, whose own path stands for all of its contents. */
static bool
note(void *context, const char *path, const char *stamp)
{
	const struct survey *survey = context;
	const struct tree_guard *guard = survey->guard;

	if (guard->spared && equal(path, path_within(guard->spared, guard->root)))
		return false;
	put_string(survey->stamps, path, stamp);
	return !equal(basename(path), ".git") &&
	    (!guard->before || S_ISDIR(mode_of(get(guard->before, path))));
}

static json_t *
look(const struct tree_guard *guard)
{
	json_t *stamps = json_object();

	stamps_walk(guard->root, "", note, &(struct survey){ guard, stamps });
	return stamps;
}

void
tree_guard_init(struct tree_guard *guard, struct git git, const char *spared)
{
	*guard = (struct tree_guard){ git.folder, git, spared, .copies = json_object() };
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

bool
tree_guard_keep_copies(struct tree_guard *guard, struct status *status)
{
	json_auto_t *uncommitted = git_paths(&guard->git,
	    WORDS("ls-files", "-z", "--modified", "--others", "--exclude-standard"), NULL);

	each_member (inside, listed, uncommitted) {
		mode_t mode = mode_of(get(guard->before, inside));
		auto_free char *path = xformat("%s/%s", guard->root, inside), *copy = NULL;

		if (!S_ISREG(mode) && !S_ISLNK(mode))
			continue;
		if (!guard->store && !(guard->store = make_scratch(status)))
			return false;
		copy = xformat("%s/%zu", guard->store, json_object_size(guard->copies));
		if (!file_copy(path, copy, mode))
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
		put_new(guard->before, inside, stamp_new(&info));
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
	return git_visible(&guard->git, changed);
}

/* Whatever is now at the path is removed first, so that nothing is written through a link. */
static bool
put_back(const struct tree_guard *guard, const char *inside, mode_t was)
{
	auto_free char *path = xformat("%s/%s", guard->root, inside);
	const char *copy = get_string(guard->copies, inside);

	return remove_tree(path) &&
	    (copy ? file_copy(copy, path, was) : mkdir(path, was & ALLPERMS) == 0);
}

static bool
restore_tracked(const struct tree_guard *guard, const json_t *changed, struct status *status)
{
	json_auto_t *tracked = git_paths(&guard->git, WORDS("ls-files", "-z", "--cached"), NULL);
	auto_buf struct buf paths = { 0 };

	each_member (inside, listed, changed)
		if (get(tracked, inside))
			buf_add(&paths, inside, strlen(inside) + 1);
	return !paths.length ||
	    git_call(&guard->git,
		(struct git_command){
		    WORDS("checkout-index", "-f", "-z", "--stdin"), .input = &paths },
		status) == 0;
}

bool
tree_guard_restore(struct tree_guard *guard, struct status *status)
{
	json_auto_t *now = look(guard), *others = json_object();

	each_member (inside, stamp, guard->before) {
		if (same_member(guard->before, now, inside))
			continue;
		/* The folder may have been unreadable, so its contents are stamped again. */
		if (S_ISDIR(mode_of(stamp)) && S_ISDIR(mode_of(get(now, inside)))) {
			auto_free char *path = xformat("%s/%s", guard->root, inside);

			chmod(path, mode_of(stamp) & ALLPERMS);
			stamps_walk(guard->root, inside, note, &(struct survey){ guard, now });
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
	litter = keep_ignored ? git_visible(&guard->git, made) : json_incref(made);
	each_member (inside, listed, litter) {
		auto_free char *path = xformat("%s/%s", guard->root, inside);

		if (!remove_tree(path))
			return broken_errno(status, "cannot remove %s", path);
	}
	return true;
}
