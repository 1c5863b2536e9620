/*
 * Reads the text around the items of a Markdown file.  A section starts at a heading, at a
 * label such as "Backend:", or at a plain bullet with boxes under it.  If a section holds
 * some of the items, its text becomes their context.  If it holds all of them or none, its
 * text becomes the context of the whole plan.
 */
#ifndef TC_SECTIONS_H
#define TC_SECTIONS_H

#include "policy/import/outline.h"

struct sections_options {
	bool of_headings; /* the items are task headings, and not boxes */
	bool by_section;  /* the items of each section are merged into one */
};

/*
 * Adds `context` to the open items, and `context` and `gate` to the listing.  Each item has
 * to have the numbers of its first and last lines, as `line` and `end`.
 */
bool sections_read(
    json_t *listing, const struct outline *, struct sections_options, struct status *);

#endif
