/*
 * Calling git with the user's own settings, less all that would run a program unasked, such as a
 * hook or a monitor, or would make a work tree differ from a fresh clone.
 */
#ifndef TC_GIT_H
#define TC_GIT_H

#include "base/json.h"

/* The words of a command, after `git`. */
#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Everything is lent. */
struct git {
	const char *folder; /* where it runs */
	/* With these the folder is a work tree of that repository, and its own .git is never read.
	 */
	const char *git_dir;
	const char *index;
	const char *excludes; /* in place of the user's core.excludesFile; may be NULL */
};

/* Any member but `words` may be left out. */
struct git_command {
	const char *const *words;
	const json_t *more_words; /* an array of strings that follow those */
	const struct buf *input;
	struct buf *output;
	size_t limit; /* git is ended, which is no failure, once the output is longer than this */
	int worst;    /* the highest exit code that is no failure */
};

/* Returns git's exit code; or -1, with what git said in the status. */
int git_call(const struct git *, struct git_command, struct status *);
bool git_do(const struct git *, const char *const *words, struct status *);
/* The first line that it prints, which the caller frees; or NULL. */
char *git_line(const struct git *, const char *const *words, struct status *);
/* An array of what it prints with NULs between; or NULL. */
json_t *git_list(const struct git *, struct git_command, struct status *);

/*
 * For a command that reads and prints paths with -z.  A set of paths is an object whose keys
 * they are; `given` may be NULL.  Returns NULL if git exits with more than 1.
 */
json_t *git_paths(const struct git *, const char *const *words, const json_t *given);
/* Those of a set that git would see: tracked, or else not ignored; never any inside .git. */
json_t *git_visible(const struct git *, const json_t *paths);

#endif
