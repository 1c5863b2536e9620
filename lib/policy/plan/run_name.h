/* Names of runs, tasks and checks.  They become paths, refs and trailers, so they are plain. */
#ifndef TC_RUN_NAME_H
#define TC_RUN_NAME_H

#include "base/json.h"

/* Refuses what does not match [A-Za-z0-9][A-Za-z0-9_-]{0,63}; `key` names it in the message. */
bool check_id(const char *key, const char *id, struct status *);

/* These give an id, which the caller frees. */
char *id_from_file_name(const char *base_name);
/* The same for a file at the top; else as many of the last words as fit, and a hash. */
char *id_from_path(const char *path);
/* Another tool's id, with a hyphen for each dot. */
char *id_from_key(const char *key);
/* The first words of a title, and a hash of it unless they are the whole of it. */
char *id_from_title(const char *title);
/* The first words of a prompt. */
char *id_from_prompt(const char *prompt);

#endif
