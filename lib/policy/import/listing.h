/*
 * A listing is what a reader makes of a file, in the same shape for every format:
 *
 *	format		its name
 *	items		in the order of the file, or of priority
 *	serial		whether each item is to come after the one before
 *	unsure		a dependency could not be read, so the items run one by one
 *	context, gate	text for every task, and an array of commands
 *	notes		lines for people, on what was read or left out
 *
 * An item has a `title`, a `prompt`, a `line` where that is known, and perhaps:
 *
 *	key		the file's own id for it
 *	number		that of its bullet, which stands for a key but does not name it
 *	done, held	true; or why it is neither done nor to be run, such as "deferred"
 *	group		it only stands for the items that have it as an alias
 *	context, acceptance, paths	as in a plan
 *	checks		commands that all have to pass
 *	stage		neighbours with the same one may run at once, even in a serial format
 *	aliases		other keys that stand for it, those of its parts and of its epics,
 *			each with whether that part is done
 *	needs		stated dependencies
 *
 * A need has a `key` and a `line`.  With `last` it is a range of keys.  With `reversed` that
 * item needs this one.  With `ofPart` only a part of the item has it.  With `doubtful`
 * it may be no key at all.
 */
#ifndef TC_LISTING_H
#define TC_LISTING_H

#include "base/json.h"

#define MOST_NEEDS 200000

json_t *listing_new(const char *format, bool serial);
void listing_note(json_t *listing, const char *format, ...) PRINTF_LIKE(2, 3);
/* A note for each line of it, so that nothing that will be run is out of sight. */
void listing_note_command(json_t *listing, const char *owner, const char *command);
/* Refuses more open items than a plan may have tasks. */
bool listing_fits(const json_t *listing, struct status *);
/* Fails, for a reader that has met more than MOST_NEEDS.  Returns NULL. */
void *too_many_needs(struct status *);
/* Adds an item, and lends it.  The key may be NULL; the title is put on one line. */
json_t *item_add(json_t *listing, const char *key, const char *title, size_t line);
/* Adds a need, and lends it. */
json_t *item_need(json_t *item, const char *key, size_t line);
/* Notes a stated dependency that cannot be read, and makes the listing `unsure`. */
void need_unread(json_t *listing, const json_t *item, size_t line);
void item_alias(json_t *item, const char *key, bool done);
/* Adds a paragraph to a text member, with "LABEL:" above it if there is one.  No text, no change.
 */
void item_write(json_t *item, const char *member, const char *label, const char *text);
/* Puts "line N: " in front of the message, where the item or need has a line.  Returns NULL. */
void *locate_line(const json_t *item, struct status *);

/* The member, which is made an empty array if there is none. */
json_t *get_array(json_t *object, const char *key);
/* Another tool's id, which is a string or a number, or NULL.  The caller frees it. */
char *key_from_json(const json_t *);
/* Sorts the items by their `rank`, lowest first, keeping the order of equals. */
void listing_sort(json_t *listing);

#endif
