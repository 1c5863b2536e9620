/*
 * Maps the wording of an error to a failure class.  To teach tc-recover a new error, add a
 * row to phrases.c.
 *
 * Each function returns a static class name, or NULL.  They are listed from the one for the
 * least trusted text, which accepts the fewest phrases, to the one for the most trusted text.
 */
#ifndef TC_PHRASES_H
#define TC_PHRASES_H

/* Accepts only a line that starts with one of the CLIs' own messages. */
const char *class_of_banner(const char *line);
/* These accept a provider's wording: as the text's first sentence, or anywhere in the text. */
const char *class_of_provider_sentence(const char *error);
const char *class_of_provider_words(const char *error);
/* Reads the last lines of a CLI that failed, where they are not marked as a provider's error. */
const char *class_of_complaint(const char *error);
/*
 * Reads an error that is known to be the CLI's own.  Its wording takes precedence over the
 * HTTP status.  If `http_status` is 0, a status in the text is used.
 */
const char *class_of_own_error(const char *error, long long http_status);

#endif
