/*
 * Bulk text in a request: a log or a diff, given inline as NAME or in the file NAMEFile.
 * A recorded decision holds {file, sha256} in its place, and that is a third way to give it.
 * The hash is of the bytes that were read, which for a long log is its tail.
 */
#ifndef TC_BULK_H
#define TC_BULK_H

#include "base/field.h"

/*
 * Leaves each FIELD_TEXT of the table, at any depth, as a string, with NAMEFile beside it
 * if it came from one.  A text cut to its field's `tail` is exactly that long.
 */
bool bulk_load(const struct field *table, json_t *object, struct status *);
/* The members that the table names, with each text from a file as {file, sha256}. */
json_t *bulk_summary(const struct field *table, const json_t *object);
/* Adds what {file, sha256} stands for; fails if that is gone or has changed. */
bool bulk_fetch(const json_t *reference, size_t tail, struct buf *, struct status *);

#endif
