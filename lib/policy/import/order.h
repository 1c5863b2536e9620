/*
 * Names the items of a listing, resolves their dependencies, and orders those that are to
 * run.  Both functions modify the listing's items.
 */
#ifndef TC_ORDER_H
#define TC_ORDER_H

#include "base/json.h"

/* Gives each item a unique `id`.  Done items get one too, so that ticking a box renames nothing. */
void items_name(json_t *listing);
/*
 * Returns a new array of the open items, which items_name() has to have named.  Each item
 * follows those in its `blockedBy`, and the listed order is otherwise kept.  In a serial
 * listing each item also gets `after`.  A held item is left out with a note, and so is every
 * item that waits for it.
 */
json_t *items_order(json_t *listing, struct status *);

#endif
