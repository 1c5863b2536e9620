/* Finding and reading presets, and the wrappers and programs that they name. */
#ifndef TC_PRESET_FILE_H
#define TC_PRESET_FILE_H

#include "base/json.h"

/*
 * Leaves the request's `preset`, which was a name, a file, absent or the preset itself,
 * as a preset of the right shape with a `name`, and its wrappers' files in `wrapperPaths`.
 */
bool preset_gather(json_t *request, struct status *);
/* The first of the usual presets whose CLIs are installed, or NULL. */
const char *preset_default(void);

bool is_executable(const char *path);
/* Whether a program is in one of a list of folders like PATH, which may be NULL. */
bool is_on_path(const char *program, const char *folders);

#endif
