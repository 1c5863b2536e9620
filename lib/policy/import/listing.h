/*
 * A listing is a JSON object that holds what a reader found in a file.  It has the same shape for
 * every format, and it owns its items and their needs:
 *
 *	format		the name of the format
 *	items		the tasks, in the order of the file or of their priority
 *	serial		whether each item is to come after the one before
 *	unsure		true if a dependency could not be read, so that the items run one by one
 *	context, gate	the text for every task, and an array of commands
 *	notes		lines that tell the user what was read or left out
 *
 * An item has a `title`, a `prompt`, and a `line` if that is known.  It may also have:
 *
 *	key		the file's own id for it
 *	number		its bullet's number, which works as a key but is not used for its id
 *	done		true if it is finished
 *	held		why it is not to be run although it is not done, such as "deferred"
 *	group		true if it is only a name for the items that have its key as an alias
 *	context, acceptance, paths	as in a plan
 *	checks		commands that all have to pass
 *	stage		neighbours in the same stage may run at once, even in a serial format
 *	aliases		the keys of its parts and its epics, which also refer to it, each
 *			mapped to whether that part is done
 *	needs		the dependencies that the file states
 *
 * A need has a `key` and a `line`.  If it has `last`, it covers the range from `key` to `last`.
 * `reversed` means that the other item depends on this one, `ofPart` that only a part of this item
 * has the dependency, and `doubtful` that `key` may not be a reference to an item at all.
 */
#ifndef TC_LISTING_H
#define TC_LISTING_H

#include "base/containers.h"

#define MOST_NEEDS 200000

json_t *listing_new(const char *format, bool serial);
void listing_note(json_t *listing, const char *format, ...) PRINTF_LIKE(2, 3);
/* Fails if the listing has more open items than a plan may have tasks. */
bool listing_fits(const json_t *listing, struct status *);
/* Sets the error for a reader that has found more than MOST_NEEDS needs, and returns NULL. */
void *too_many_needs(struct status *);
/* Adds an item and returns it, borrowed.  `key` may be NULL.  The title is joined into one line. */
json_t *item_add(json_t *listing, const char *key, const char *title, size_t line);
/* Adds a need to the item and returns it, borrowed. */
json_t *item_need(json_t *item, const char *key, size_t line);
/* Notes a stated dependency that cannot be read, and makes the listing `unsure`. */
void need_unread(json_t *listing, const json_t *item, size_t line);
void item_alias(json_t *item, const char *key, bool done);
/*
 * Appends a paragraph to a text member of the item, under "LABEL:" unless `label` is NULL.
 * It does nothing if `text` is NULL or blank.
 */
void item_write(json_t *item, const char *member, const char *label, const char *text);
/* Prefixes the message with "line N: " if the item or need has a line.  Returns NULL. */
void *locate_line(const json_t *item, struct status *);

/* Returns another tool's string or numeric id as a string, which the caller frees, or NULL. */
char *key_from_json(const json_t *);
/* Sorts the items by their `rank`, lowest first, keeping the order of equals. */
void listing_sort(json_t *listing);

#endif
