/*
 * How a request ended.  Library code never prints and never exits: it fills in a
 * status and returns false or NULL, and the request loop reports it once.
 *
 * A message is one line in lower case with no final stop: the cause, then the fix.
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

/* Zero is "yes".  Set code to EXIT_NO for an answer of no; that needs no message. */
struct status {
	int code;
	char message[1024];
};

/* Each returns NULL, which also serves as false, so that a caller can fail in one line. */
void *bad_input(struct status *, const char *format, ...) PRINTF_LIKE(2, 3);
void *broken(struct status *, const char *format, ...) PRINTF_LIKE(2, 3);
/* As broken(), followed by the text of errno, which is preserved. */
void *broken_errno(struct status *, const char *format, ...) PRINTF_LIKE(2, 3);
/* Puts "PLACE: " in front of the message that is already there. */
void *status_locate(struct status *, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
