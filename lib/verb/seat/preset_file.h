/*
 * Finding and reading presets, and locating the wrappers and programs that they name.  Nothing is
 * run or written here.
 */
#ifndef TC_PRESET_FILE_H
#define TC_PRESET_FILE_H

#include "base/json.h"

/*
 * The request's `preset` may be a shipped preset's name, a file, an object, or absent.  This
 * replaces it with the preset as a checked object, and adds `wrapperPaths`, which maps each wrapper
 * to its file.
 */
bool preset_gather(json_t *request, struct status *);
/* Returns the name of the default preset for the CLIs that are installed, or NULL if none is. */
const char *preset_default(void);

bool is_executable(const char *path);
/* Whether the program is in one of the `folders`, which has the form of PATH and may be NULL. */
bool is_on_path(const char *program, const char *folders);

#endif
