/* What becomes of the files in a task's workspace that git ignores. */
#ifndef TC_UNLANDED_H
#define TC_UNLANDED_H

#include "base/json.h"

/* Of what setup or the gate could make again, no more than this is kept for a task. */
#define MOST_GENERATED_BYTES (16 << 20)

/* All are lent. */
struct ignored_files {
	const json_t *files; /* an array of those that were written in the task's time */
	const json_t
	    *generated; /* an array of what setup and the gate make; a folder ends in a slash */
};

/* Those that land all the same: the task's `paths` name them, or they are in the set `added`. */
json_t *ignored_that_land(
    struct ignored_files, const json_t *paths, const json_t *added, const json_t *copies);
/* Those that a person is told of. */
json_t *ignored_to_name(struct ignored_files);
bool is_copy(const json_t *copies, const char *path);
bool is_generated(const json_t *generated, const char *path);

#endif
