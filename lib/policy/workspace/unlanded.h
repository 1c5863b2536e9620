/*
 * Decides what happens to the files in a task's workspace that git ignores: which of them
 * land anyway, and which are reported.  Arguments are borrowed and results are owned.
 */
#ifndef TC_UNLANDED_H
#define TC_UNLANDED_H

#include "base/json.h"

/* A task keeps at most this many bytes of the files that setup or the gate could create again. */
#define MOST_GENERATED_BYTES (16 << 20)

/* Both members are arrays of paths.  In `generated`, a folder ends in a slash. */
struct ignored_files {
	const json_t *files;     /* the ignored files that were written during the task */
	const json_t *generated; /* what setup and the gate create */
};

/*
 * Returns the files that land although they are ignored, because the task's `paths` name them
 * or they are in the set `added`.  The plan's `copies` never land.
 */
json_t *ignored_that_land(
    struct ignored_files, const json_t *paths, const json_t *added, const json_t *copies);
/* Returns the files that are reported to the user. */
json_t *ignored_to_name(struct ignored_files);
bool is_copy(const json_t *copies, const char *path);
bool is_generated(const json_t *generated, const char *path);

#endif
