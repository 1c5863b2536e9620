/*
 * String helpers, and escaping that makes untrusted bytes safe to show.  Nothing here depends on
 * the locale.  Arguments are borrowed, and the add_ functions append to the caller's buffer.
 *
 * A "word list", here and throughout lib/, is one string of names separated by single spaces.
 */
#ifndef TC_TEXT_H
#define TC_TEXT_H

#include "base/memory.h"

/* These return false if a string is NULL.  In particular, equal(NULL, NULL) is false. */
bool equal(const char *, const char *);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
/* Whether the string is NULL, empty or only white space. */
bool says_nothing(const char *);
bool among(const char *word, const char *word_list);
/* Returns the next word, which the caller frees, and moves past it.  Returns NULL at the end. */
char *next_word(const char **word_list);

/* Returns 3 if the bytes start with a UTF-8 byte order mark, and 0 otherwise. */
size_t bom_length(const char *bytes, size_t length);
/*
 * Decodes the first UTF-8 character into `code` and returns its length in bytes.  Returns 0 for
 * an overlong form, a surrogate, a stray byte or a character that is cut short.
 */
size_t utf8_decode(const char *bytes, size_t length, unsigned *code);
/* Like utf8_decode(), for a caller that needs only the length. */
size_t utf8_length(const char *bytes, size_t length);
/* Adds the bytes with U+FFFD for each one that is not UTF-8. */
void add_utf8(struct buf *, const char *bytes, size_t length);
/* Adds the bytes as one line that is safe for a terminal, with controls as \n, \x1b or \u009b. */
void add_printable(struct buf *, const char *bytes, size_t length);
/* Like add_printable(), but leaves the control characters in `kept` as they are. */
void add_printable_except(struct buf *, const char *bytes, size_t length, const char *kept);

/* Returns the edit distance between two names, up to 3.  Case, `_` and `-` are ignored. */
int spelling_distance(const char *, const char *);
/* Returns the word of the list that `word` probably misspells, which the caller frees, or NULL. */
char *likely_spelling(const char *word, const char *word_list);

#endif
