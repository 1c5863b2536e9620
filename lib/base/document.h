/* JSON as people write and save it, and telling them where it is wrong. */
#ifndef TC_DOCUMENT_H
#define TC_DOCUMENT_H

#include "base/json.h"

/* One whole document.  A repeated key is refused; errors name the line. */
json_t *parse_document(const char *bytes, size_t length, struct status *);
/* Fails with why Jansson refused these bytes, and with the fix if it is one of the usual slips. */
void *not_json(const char *bytes, size_t length, const json_error_t *, struct status *);
/* If the status says that the document has an unknown key, puts its line in front.  Returns NULL.
 */
void *locate_unknown_key(const json_t *document, const struct buf *text, struct status *);

#endif
