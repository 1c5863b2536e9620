/*
 * A workspace is a work tree of the user's repository.  Git runs on it with a separate index and
 * the user's git directory, so it never reads the .git inside, which an agent or a check can write.
 *
 * The workspace's `home` is a folder that only trustcore writes.  It holds the work tree, the
 * index, and the list of paths to leave out of the diff.  A workspace is never moved or copied,
 * since a virtualenv contains its own absolute path.  The struct owns its strings and its lock.
 */
#ifndef TC_WORKSPACE_H
#define TC_WORKSPACE_H

#include "sys/git.h"

#define auto_workspace __attribute__((cleanup(workspace_release)))

/* Initialise with { .lock = -1 }. */
struct workspace {
	char *home, *path, *git_dir, *index, *excludes;
	struct git git;
	int lock; /* held while it is taken from a pool, else -1 */
};

/* Copies its arguments.  If `path` is NULL, the work tree is HOME/workspace. */
void workspace_init(struct workspace *, const char *home, const char *path, const char *git_dir);
void workspace_release(struct workspace *);

/* These return the path of a file in the home and in the work tree.  The caller frees it. */
char *workspace_file(const struct workspace *, const char *name);
char *workspace_path(const struct workspace *, const char *inside);
bool workspace_has(const struct workspace *, const char *name);
/* Removes from the home the files that a word list names. */
bool workspace_remove(const struct workspace *, const char *names, struct status *);

/* Empties the work tree, and removes the index and the homes of submodules. */
bool workspace_empty(const struct workspace *, struct status *);
bool workspace_check_out(const struct workspace *, const char *tree, struct status *);
/*
 * Creates a new .git in the work tree, with HEAD at the commit.  It reads the user's objects as
 * alternates, so a command that uses it cannot damage them.
 */
bool workspace_give_git(const struct workspace *, const char *commit, struct status *);
/* Whether the .git in the work tree still looks like a repository. */
bool workspace_git_is_whole(const struct workspace *);
/* Makes git ignore the paths, and the patterns in the file `global_ignore`, which may be NULL. */
bool workspace_exclude(
    const struct workspace *, const char *global_ignore, const json_t *paths, struct status *);

#endif
