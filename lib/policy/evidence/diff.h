/* What files held before and after a change, from a diff that has all their lines. */
#ifndef TC_EVIDENCE_DIFF_H
#define TC_EVIDENCE_DIFF_H

#include "base/json.h"

/*
 * Of `git diff -U1000000 --no-renames`: {before, after} by path.  A file that is binary,
 * whose name is quoted or whose lines are not all there is left out.
 */
json_t *diff_texts(const json_t *diff);

/* The lines that say something, without their margins: no blank and no comment. */
json_t *lines_of(const char *text);
/* Those of an array of lines that the other lacks, or has less often. */
json_t *lines_missing(const json_t *lines, const json_t *other);

#endif
