/* From the items of a listing to those that are to be run, named and in order. */
#ifndef TC_ORDER_H
#define TC_ORDER_H

#include "base/json.h"

/* Gives each item an `id` of its own.  Done items have one too, so that a tick renames none. */
void items_name(json_t *listing);
/*
 * An array of the open items, which have been named.  Each comes after those in its `blockedBy`,
 * and otherwise as listed; in a serial listing each also has `after`.  What is held is left out,
 * with all that waits for it, and noted.
 */
json_t *items_order(json_t *listing, struct status *);

#endif
