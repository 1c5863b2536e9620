/* Converts Markdown task lists and other tools' files into a plan.  See tc-import(5). */
#ifndef TC_IMPORT_H
#define TC_IMPORT_H

#include "base/json.h"

/*
 * Returns {plan, notes}, where the notes tell the user how the file was read.  It returns
 * JSON null if the text should be parsed as trustcore's own format, whether or not it is
 * valid.  It fails with EXIT_NO if no item is open.  `name` is the file's name, or NULL.
 */
json_t *import_text(const struct buf *text, const char *name, bool by_section, struct status *);

#endif
