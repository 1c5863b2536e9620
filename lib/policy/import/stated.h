/*
 * Reads what a Markdown task states about itself: which tasks it depends on, and which files
 * it may change.  A statement that cannot be read with certainty is not guessed at, and gets
 * a note.
 */
#ifndef TC_STATED_H
#define TC_STATED_H

#include "policy/import/outline.h"

/*
 * LABEL(NAME) is a pattern for "NAME:" or "**NAME:**" at the start of a line.  after_label()
 * returns the text that follows such a label, or NULL if the line does not have it.
 */
#define LABEL(name) "(?i)^[*_]*+(?:" name ")[*_]*+ *+:[*_]*+ *+"
struct pattern;
const char *after_label(struct pattern *label, const struct line *);

/*
 * Adds the needs from a line such as "Blocked by: Task 1", or from the list below such a
 * label.  Returns whether the line at index `label` has a dependency label.
 */
bool read_labelled_needs(
    json_t *listing, json_t *item, const struct outline *, size_t label, size_t end);
/* Adds the needs that a phrase such as "(depends on T012)" states. */
void read_needs_in_prose(json_t *listing, json_t *item, const struct line *, size_t number);
/* Sets the item's `paths` from the "Files:" list in lines [first, end), or notes why it cannot. */
void read_files(json_t *listing, json_t *item, const struct outline *, size_t first, size_t end);
/* Returns a listed file as a scope, which the caller frees, or NULL if its meaning is uncertain. */
char *certain_path(const char *listed);

#endif
