/*
 * Shorthand for Jansson.  Throughout lib/, a function borrows its json_t arguments and the caller
 * owns its result.  There are two exceptions.  get() and the get_ functions return borrowed values.
 * A function that stores a value and ends in _new, such as put_new(), takes over the reference.
 *
 * A null member counts as absent, and every getter accepts a NULL object.  A string may hold any
 * bytes, since paths and logs do.  It is converted to valid UTF-8 when it is written out.
 */
#ifndef TC_JSON_H
#define TC_JSON_H

#include <jansson.h>

#include "base/memory.h"

/* A list of strings that ends with NULL, such as the words of a command. */
#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/*
 * These loops declare their own variables.  `item` and `value` are borrowed, and each_item() also
 * declares the index, as ITEM_index.
 */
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
/* Follows a dotted path such as "chain.1.model", in which a number indexes an array. */
json_t *get_path(const json_t *, const char *path);
const char *get_string(const json_t *object, const char *key);
const char *get_string_or(const json_t *object, const char *key, const char *otherwise);
long long get_integer(const json_t *object, const char *key, long long otherwise);
double get_number(const json_t *object, const char *key, double otherwise);
bool get_flag(const json_t *object, const char *key);
bool member_is(const json_t *object, const char *key, const char *string);
/* Whether the two objects have equal values for the key, or both lack it. */
bool same_member(const json_t *a, const json_t *b, const char *key);
bool array_holds(const json_t *array, const json_t *value);
bool array_holds_string(const json_t *array, const char *string);

/* Returns a JSON string, or JSON null for NULL. */
json_t *string_new(const char *);
json_t *string_from_buf(const struct buf *);
/* Returns a JSON integer if the number is whole, so that 5 is not written as 5.0. */
json_t *number_new(double);

/* These set a member.  A NULL value is stored as JSON null. */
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
/* Copies the members that the word list names, and skips any that `from` lacks. */
void copy_members(json_t *to, const json_t *from, const char *word_list);

/* Returns a copy in which U+FFFD replaces each byte that is not valid UTF-8. */
json_t *json_as_utf8(const json_t *);
/* Adds the value on one line, compact, with no newline after it. */
void add_json(struct buf *, const json_t *);
/*
 * These write and read NUL-terminated lists, like those of git's -z option.  The strings that are
 * written are the items of an array or the keys of an object.  Empty strings are not read back.
 */
void add_nul_list(struct buf *, const json_t *array_or_set);
json_t *split_nul_list(const struct buf *);

#endif
