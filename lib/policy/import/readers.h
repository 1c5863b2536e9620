/*
 * The readers of the import formats.  Each returns a listing (see listing.h) that the caller
 * owns.
 */
#ifndef TC_READERS_H
#define TC_READERS_H

#include "base/json.h"

/*
 * The items are the task headings if there are any, and otherwise the check boxes.  The text
 * has to be as outline_read() requires.
 */
json_t *read_markdown(const char *text, bool by_section, struct status *);

/*
 * Each is_*() function recognises a format by its shape, and the next function reads that
 * format.
 */
bool is_task_master(const json_t *document);
json_t *read_task_master(json_t *document, const char *text, struct status *);
bool is_prd(const json_t *document);
json_t *read_prd(const json_t *document, struct status *);
bool is_issue_list(const json_t *document);
json_t *read_issue_list(const json_t *document, struct status *);
bool is_bead(const json_t *record);
/* `records` is an array.  A record has a `line` if its line in the file is known. */
json_t *read_beads(const json_t *records, struct status *);

#endif
