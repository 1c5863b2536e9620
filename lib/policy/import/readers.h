/* The readers of the formats.  Each gives a listing; see listing.h. */
#ifndef TC_READERS_H
#define TC_READERS_H

#include "base/json.h"

/* Task headings if there are any, else check boxes.  The text is as outline.h takes it. */
json_t *read_markdown(const char *text, bool by_section, struct status *);

/* Each of these tells its format by its shape, and then reads it. */
bool is_task_master(const json_t *document);
json_t *read_task_master(json_t *document, const char *text, struct status *);
bool is_prd(const json_t *document);
json_t *read_prd(const json_t *document, struct status *);
bool is_issue_list(const json_t *document);
json_t *read_issue_list(const json_t *document, struct status *);
bool is_bead(const json_t *record);
/* From an array of records, each with its `line` if that is known. */
json_t *read_beads(const json_t *records, struct status *);

#endif
