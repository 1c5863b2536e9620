/*
 * Shorthand over Jansson.  Throughout lib/, json_t arguments are borrowed and results
 * are owned, except that a get_ function lends and a _new function takes its value.
 *
 * A null member counts as absent, and every getter accepts a NULL object.  A string
 * may hold any bytes, since paths and logs do; it becomes UTF-8 when it is written out.
 */
#ifndef TC_JSON_H
#define TC_JSON_H

#include <jansson.h>

#include "base/memory.h"

/* Loops that declare their own variables; `item` and `value` are lent. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_item(item, array) \
	for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0) \
		for (json_t * item; (item = json_array_get(array, item##_index)); item##_index++)
#define each_member(key, value, object) \
	for (const char *key = json_object_iter_key(json_object_iter((json_t *)(object))); key; \
	     key = json_object_iter_key( \
		 json_object_iter_next((json_t *)(object), json_object_key_to_iter(key)))) \
		for (json_t *value = json_object_iter_value(json_object_key_to_iter(key)); value; \
		     value = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

json_t *get(const json_t *object, const char *key);
/* By dotted path, where a number indexes an array: "chain.1.model". */
json_t *get_path(const json_t *, const char *path);
const char *get_string(const json_t *object, const char *key);
const char *get_string_or(const json_t *object, const char *key, const char *otherwise);
long long get_integer(const json_t *object, const char *key, long long otherwise);
double get_number(const json_t *object, const char *key, double otherwise);
bool get_flag(const json_t *object, const char *key);
bool member_is(const json_t *object, const char *key, const char *string);
/* Whether both lack the member or have equal ones. */
bool same_member(const json_t *a, const json_t *b, const char *key);
bool array_holds(const json_t *array, const json_t *value);
bool array_holds_string(const json_t *array, const char *string);

/* Null for NULL. */
json_t *string_new(const char *);
json_t *string_from_buf(const struct buf *);
/* An integer if it is whole, so that 5 is not written 5.0. */
json_t *number_new(double);

/* Each sets null for NULL. */
void put(json_t *object, const char *key, const json_t *value);
void put_new(json_t *object, const char *key, json_t *value);
void put_string(json_t *object, const char *key, const char *);
void put_number(json_t *object, const char *key, double);
void put_flag(json_t *object, const char *key, bool);
void push_string(json_t *array, const char *);
/* Appends each string of a list that ends with NULL. */
void push_strings(json_t *array, const char *const *strings);
/* Returns the array's strings as a list that ends with NULL.  The caller frees only the list. */
char **array_as_argv(const json_t *array);
/* Copies those members of a word list that are present. */
void copy_members(json_t *to, const json_t *from, const char *word_list);

/* A copy with U+FFFD for each byte that is not UTF-8. */
json_t *json_as_utf8(const json_t *);
/* Adds the value on one line, compact, with no newline after it. */
void add_json(struct buf *, const json_t *);
/* Lists as git has them with -z.  The strings are the items of an array, or the keys of a set. */
void add_nul_list(struct buf *, const json_t *array_or_set);
json_t *split_nul_list(const struct buf *);

#endif
