/*
 * What lies around the items of a Markdown file.  A section starts at a heading, at a label
 * such as "Backend:", or at a plain bullet with boxes under it.  The text of one that holds some
 * of the items is their context; that of one with all of them, or none, is the plan's.
 */
#ifndef TC_SECTIONS_H
#define TC_SECTIONS_H

#include "policy/import/outline.h"

struct sections_options {
	bool of_headings; /* the items are task headings, and not boxes */
	bool by_section;  /* the items of each section become one */
};

/*
 * Each item of the listing has its `line` and, as `end`, the number of its last.  Adds `context`
 * to those that are open, and `context` and `gate` to the listing.
 */
bool sections_read(
    json_t *listing, const struct outline *, struct sections_options, struct status *);

#endif
