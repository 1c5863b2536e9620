/*
 * Checks and derives the ids of runs, tasks and checks.  Ids are used in paths, git refs and
 * trailers, so they hold only letters, digits, _ and -. Each id_from_*() function returns a
 * valid id, which the caller frees.
 */
#ifndef TC_RUN_NAME_H
#define TC_RUN_NAME_H

#include "base/json.h"

/* Fails unless `id` matches [A-Za-z0-9][A-Za-z0-9_-]{0,63}. `key` names it in the message. */
bool check_id(const char *key, const char *id, struct status *);

/* Uses the name without its extension, or its words and a hash if that is not a valid id. */
char *id_from_file_name(const char *base_name);
/* Uses as much of the path's end as fits, and a hash.  A bare file name is treated as above. */
char *id_from_path(const char *path);
/* Uses another tool's id, with each dot replaced by a hyphen. */
char *id_from_key(const char *key);
/* Uses the first words of a title, and adds a hash unless those words are the whole title. */
char *id_from_title(const char *title);
/* Uses the first words of a prompt. */
char *id_from_prompt(const char *prompt);

#endif
