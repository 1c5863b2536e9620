/*
 * How a request ended.  Library code does not print errors or exit.  It fills in the caller's
 * status and returns false or NULL, and the request loop reports the error once.
 *
 * A message is one line, in lower case and with no final stop.  It gives the cause, then the fix.
 */
#ifndef TC_STATUS_H
#define TC_STATUS_H

#include <stdbool.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/* The exit codes of every program, from best to worst. */
enum exit_code {
	EXIT_YES,
	EXIT_NO,
	EXIT_BAD_INPUT,
	EXIT_BROKEN,
};

/* A zeroed status means success.  For an answer of no, set `code` to EXIT_NO with no message. */
struct status {
	int code;
	char message[1024];
};

/* Each returns NULL, which also serves as false, so that a caller can fail in one line. */
void *bad_input(struct status *, const char *format, ...) PRINTF_LIKE(2, 3);
void *broken(struct status *, const char *format, ...) PRINTF_LIKE(2, 3);
/* Like broken(), but appends the text of errno, and leaves errno unchanged. */
void *broken_errno(struct status *, const char *format, ...) PRINTF_LIKE(2, 3);
/* Puts "PLACE: " in front of the message that is already there. */
void *status_locate(struct status *, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
