/*
 * Parses JSON files that people write, with error messages that say where the mistake is and how to
 * correct it.  The text is borrowed, and no file is read here.
 */
#ifndef TC_DOCUMENT_H
#define TC_DOCUMENT_H

#include "base/json.h"

/* Parses a whole document, which the caller releases.  A repeated key is an error. */
json_t *parse_document(const char *bytes, size_t length, struct status *);
/* Fails with Jansson's error or, for a common mistake, with the way to correct it. */
void *not_json(const char *bytes, size_t length, const json_error_t *, struct status *);
/*
 * If the status reports an unknown key in the document, puts that key's line number in front of the
 * message.  Always returns NULL.
 */
void *locate_unknown_key(const json_t *document, const struct buf *text, struct status *);

#endif
