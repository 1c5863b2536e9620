/*
 * Errors in words that no CLI is known to use, by how such sentences are built.  An application
 * might say the same, so they count only in an error that is all that a CLI printed.
 */
#ifndef TC_SENTENCES_H
#define TC_SENTENCES_H

/* The class of an error that starts with such a sentence, or NULL. */
const char *class_of_sentence(const char *error);

#endif
