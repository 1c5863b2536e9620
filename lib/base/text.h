/*
 * Strings, and making foreign bytes safe to show.  Nothing here depends on the locale.
 * A "word list" is one string of names with single spaces between them.
 */
#ifndef TC_TEXT_H
#define TC_TEXT_H

#include "base/memory.h"

/* NULL is equal to nothing, not even to NULL; it starts and ends with nothing. */
bool equal(const char *, const char *);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
/* NULL, empty or only white space. */
bool says_nothing(const char *);
bool among(const char *word, const char *word_list);
/* Returns the next word of a list, which the caller frees, and moves past it; NULL at the end. */
char *next_word(const char **word_list);

/* The length of a leading byte order mark: 3 or 0. */
size_t bom_length(const char *bytes, size_t length);
/*
 * Decodes the first UTF-8 character into `code` and returns its length in bytes.  Returns 0 for
 * an overlong form, a surrogate, a stray byte or a character that is cut short.
 */
size_t utf8_decode(const char *bytes, size_t length, unsigned *code);
/* The length of the UTF-8 character at the start, or 0 if there is none. */
size_t utf8_length(const char *bytes, size_t length);
/* Adds the bytes with U+FFFD for each one that is not UTF-8. */
void add_utf8(struct buf *, const char *bytes, size_t length);
/* Adds the bytes as one line that no terminal obeys: controls are spelt \n, \x1b or \u009b. */
void add_printable(struct buf *, const char *bytes, size_t length);
/* Like add_printable(), but leaves the control characters in `kept` as they are. */
void add_printable_except(struct buf *, const char *bytes, size_t length, const char *kept);

/* The slips of the hand between two names, not counting case, `_` and `-`; 3 means many. */
int spelling_distance(const char *, const char *);
/* The word of the list that was likely meant, which the caller frees, or NULL. */
char *likely_spelling(const char *word, const char *word_list);

#endif
