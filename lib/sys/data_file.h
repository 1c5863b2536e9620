/*
 * The files in which a job leaves a JSON value or a list of paths for a later job.  They are
 * written by file_write(), in place and with no sync, so a crash may leave one cut short.
 */
#ifndef TC_DATA_FILE_H
#define TC_DATA_FILE_H

#include "base/json.h"

bool file_write_json(const char *path, const json_t *, struct status *);
/* Writes the items of an array, or the keys of a set, with a NUL after each. */
bool file_write_list(const char *path, const json_t *array_or_set, struct status *);
/* Returns a new array, which is empty if there is no such file. */
json_t *file_read_list(const char *path);

#endif
