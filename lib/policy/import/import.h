/* Plans as people write them, and as other tools keep them: see tc-import(5). */
#ifndef TC_IMPORT_H
#define TC_IMPORT_H

#include "base/json.h"

/*
 * {plan, notes}, where the notes tell a person how the file was read.  JSON's null if the text
 * is to be read as trustcore's own JSON, well formed or not.  `name` is the file's, or NULL.
 * With no item open it fails with EXIT_NO.
 */
json_t *import_text(const struct buf *text, const char *name, bool by_section, struct status *);

#endif
