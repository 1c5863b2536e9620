/* Asking git about a work tree, with no hook, monitor or optional lock. */
#ifndef TC_GIT_H
#define TC_GIT_H

#include "base/json.h"

/*
 * Runs git in `cwd` with the words of `arguments`, which are ours and never a user's, and adds
 * what it prints.  `input` may be NULL.  Returns its exit code, or -1.
 */
int git_run(const char *cwd, const char *arguments, const struct buf *input, struct buf *output);
/*
 * For a command that reads and prints paths with -z.  A set of paths is an object whose keys
 * they are; `given` may be NULL.  Returns NULL if git exits with more than 1.
 */
json_t *git_paths(const char *cwd, const char *arguments, const json_t *given);
/* Those of a set that git would see: tracked, or else not ignored; never any inside .git. */
json_t *git_visible(const char *cwd, const json_t *paths);

#endif
