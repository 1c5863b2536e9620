/*
 * A workspace: a work tree of the user's repository, with an index of ours, so that the .git
 * which an agent or a check can write is never read.  Its `home` is a folder that only we write,
 * and holds the work tree, that index, and the list of what to leave out of its diff.
 * A workspace is never moved or copied, since a virtualenv holds its path.
 */
#ifndef TC_WORKSPACE_H
#define TC_WORKSPACE_H

#include "sys/git.h"

#define auto_workspace __attribute__((cleanup(workspace_release)))

/* Starts as { .lock = -1 }. */
struct workspace {
	char *home, *path, *git_dir, *index, *excludes;
	struct git git;
	int lock; /* held while it is taken from a pool, else -1 */
};

/* `path` may be NULL for the usual one in its home. */
void workspace_init(struct workspace *, const char *home, const char *path, const char *git_dir);
void workspace_release(struct workspace *);

/* The path of a file in its home, or in its work tree.  The caller frees it. */
char *workspace_file(const struct workspace *, const char *name);
char *workspace_path(const struct workspace *, const char *inside);
bool workspace_has(const struct workspace *, const char *name);
/* Removes the files of its home that a word list names. */
bool workspace_remove(const struct workspace *, const char *names, struct status *);

/* Leaves it an empty folder with no index. */
bool workspace_empty(const struct workspace *, struct status *);
bool workspace_check_out(const struct workspace *, const char *tree, struct status *);
/* Gives it a new .git of its own, at the commit, that borrows every object and can harm none. */
bool workspace_give_git(const struct workspace *, const char *commit, struct status *);
/* Whether its own .git is still a repository. */
bool workspace_git_is_whole(const struct workspace *);
/* Has git ignore the paths, and what the file `global_ignore` names, which may be NULL. */
bool workspace_exclude(
    const struct workspace *, const char *global_ignore, const json_t *paths, struct status *);

#endif
