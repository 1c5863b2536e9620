/*
 * Recovers the old and new text of files from a diff that has full context, and compares
 * lines.  Arguments are borrowed and results are owned.
 */
#ifndef TC_EVIDENCE_DIFF_H
#define TC_EVIDENCE_DIFF_H

#include "base/json.h"

/*
 * Parses the output of `git diff -U1000000 --no-renames` into an object that maps each path
 * to {before, after}. A file is left out if it is binary, has a quoted name or is not shown
 * whole.
 */
json_t *diff_texts(const json_t *diff);

/* Returns the text's lines, trimmed, without blank lines and comment lines. */
json_t *lines_of(const char *text);
/* Returns the items of `lines` that `other` lacks.  A repeated line has to occur as often there. */
json_t *lines_missing(const json_t *lines, const json_t *other);
/* Whether a file's {before, after} had some lines before, and still has all of them. */
bool lost_no_line(const json_t *text);

#endif
