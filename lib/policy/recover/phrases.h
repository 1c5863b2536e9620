/* What an error's words mean.  To teach tc-recover a new error, add a row to phrases.c. */
#ifndef TC_PHRASES_H
#define TC_PHRASES_H

/* Each returns a class, or NULL.  They go from the text least trusted to the most. */
const char *class_of_banner(const char *line);
/* A provider's words that start the text as a sentence; and the same anywhere in it. */
const char *class_of_provider_sentence(const char *error);
const char *class_of_provider_words(const char *error);
/* For the last words of a CLI that failed, which it did not mark as an error from its provider. */
const char *class_of_complaint(const char *error);
/* The provider's words beat the status.  If that is 0, one in the text is used. */
const char *class_of_own_error(const char *error, long long http_status);

#endif
