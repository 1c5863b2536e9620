/*
 * Recognises errors that phrases.c does not list, by the way such sentences are usually
 * built.  An application under test might print the same words, so callers use this only on
 * text that is known to be the CLI's own error.
 */
#ifndef TC_SENTENCES_H
#define TC_SENTENCES_H

/* Returns the class of an error that starts with such a sentence, or NULL. */
const char *class_of_sentence(const char *error);

#endif
