/*
 * Long text in a request, such as a log or a diff.  It can be given in three ways: inline as NAME,
 * as a path in NAMEFile, or as {file, sha256}, which is what a recorded decision holds.  The hash
 * covers the bytes that were read, which for a long log are only its tail.
 */
#ifndef TC_BULK_H
#define TC_BULK_H

#include "base/field.h"

/*
 * Changes the object in place so that each FIELD_TEXT, also inside arrays of objects, is an inline
 * string.  NAMEFile stays only if the text came from that file.  A text that was cut to its field's
 * `tail` is exactly that long.
 */
bool bulk_load(const struct field *table, json_t *object, struct status *);
/* Returns the members that the table names, with {file, sha256} for each text read from a file. */
json_t *bulk_summary(const struct field *table, const json_t *object);
/* Adds the text that {file, sha256} refers to.  Fails if the file is gone or has changed. */
bool bulk_fetch(const json_t *reference, size_t tail, struct buf *, struct status *);

#endif
