/*
 * A task's `attention` lists what a person should read in its change.  It is an array of
 * {kind, detail} with at most one entry of each kind, and the caller owns it.
 */
#ifndef TC_ATTENTION_H
#define TC_ATTENTION_H

#include "base/json.h"

/*
 * Adds an entry whose detail lists the first few items, each as `add_item` writes it, and counts
 * the others.  It does nothing if there are no items, or if the kind has an entry already.
 */
void attention_add(json_t *attention, const char *kind, const json_t *items,
    void (*add_item)(struct buf *, const json_t *item));

#endif
