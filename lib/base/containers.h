/*
 * Uses JSON arrays and objects as lists, sets and maps.  A set is an object whose keys are its
 * elements, and it keeps them in the order of insertion.  Ownership is as in base/json.h.
 */
#ifndef TC_CONTAINERS_H
#define TC_CONTAINERS_H

#include "base/json.h"

/* These return the member, borrowed, after creating an empty one if it is absent. */
json_t *get_array(json_t *object, const char *key);
json_t *get_object(json_t *object, const char *key);

/* Returns the first item, borrowed, whose member `key` is that string, or NULL. */
const json_t *get_item_with(const json_t *array, const char *key, const char *value);

/* Returns a new array of the object's keys. */
json_t *keys_of(const json_t *object);
/* Appends the value unless the array holds an equal one. */
void push_once(json_t *array, const json_t *value);
/* Appends the array's strings to the buffer, with the separator between them. */
void add_joined(struct buf *, const json_t *strings, const char *separator);
/* Makes *kept a reference to `value`, and drops the reference that it held.  Either may be NULL. */
void replace_reference(json_t **kept, const json_t *value);

#endif
