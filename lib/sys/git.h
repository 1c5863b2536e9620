/*
 * Runs git.  The user's configuration applies, except for settings that would run another program,
 * such as hooks and a file system monitor, or would make a work tree differ from a fresh clone.
 * Git's standard error is captured, and its first line becomes the error message.
 */
#ifndef TC_GIT_H
#define TC_GIT_H

#include "base/json.h"

/* Every member is borrowed. */
struct git {
	const char *folder; /* where it runs */
	/* If these are set, `folder` is a work tree of `git_dir`, and its own .git is not read. */
	const char *git_dir;
	const char *index;
	const char *excludes; /* in place of the user's core.excludesFile; may be NULL */
};

/* Any member but `words` may be left out. */
struct git_command {
	const char *const *words;
	const json_t *more_words; /* an array of strings that follow `words` */
	const struct buf *input;
	struct buf *output;
	size_t limit; /* if not 0, git is killed after this much output, and the call succeeds */
	int worst;    /* the highest exit code that counts as success */
};

/* Returns git's exit code, or -1 with git's error message in the status. */
int git_call(const struct git *, struct git_command, struct status *);
bool git_do(const struct git *, const char *const *words, struct status *);
/* Returns the first line of git's output, which the caller frees, or NULL. */
char *git_line(const struct git *, const char *const *words, struct status *);
/* Returns git's NUL-separated output as an array, or NULL. */
json_t *git_list(const struct git *, struct git_command, struct status *);

/*
 * Runs a command that reads and prints paths with -z.  `given`, which may be NULL, and the result
 * are sets of paths: objects with the paths as keys.  Returns NULL if git exits with more than 1.
 */
json_t *git_paths(const struct git *, const char *const *words, const json_t *given);
/* Returns the subset of the paths that are tracked or not ignored, and not inside a .git. */
json_t *git_visible(const struct git *, const json_t *paths);

#endif
