/* What the lines of a Markdown task state about it: what it needs, and what it may change. */
#ifndef TC_STATED_H
#define TC_STATED_H

#include "policy/import/outline.h"

/* What follows "NAME:" or "**NAME:**" at the start of a line, if the pattern is NAME; or NULL. */
#define LABEL(name) "(?i)^[*_]*+(?:" name ")[*_]*+ *+:[*_]*+ *+"
struct pattern;
const char *after_label(struct pattern *label, const struct line *);

/*
 * Adds the needs that a line such as "Blocked by: Task 1" states, or the list below it does, and
 * notes what it cannot read.  Says if the line has such a label.
 */
bool read_labelled_needs(
    json_t *listing, json_t *item, const struct outline *, size_t label, size_t end);
/* Adds those that a sentence such as "(depends on T012)" states. */
void read_needs_in_prose(json_t *listing, json_t *item, const struct line *, size_t number);
/* Puts the item's `paths` from the "Files:" list in its lines, or notes why it cannot. */
void read_files(json_t *listing, json_t *item, const struct outline *, size_t first, size_t end);
/* The scope that a listed file surely means, which the caller frees, or NULL. */
char *certain_path(const char *listed);

#endif
