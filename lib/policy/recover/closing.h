/*
 * Finds the error with which a CLI's text output ends.  Agents and their tools quote errors
 * too, so an error counts only if it starts in a form that a CLI is known to use and every
 * later line belongs to it: a wrapped sentence, a JSON body, a stack trace or advice.  Any
 * other line after it shows that the work continued, or that the error was only quoted.
 *
 * Errors in other forms are accepted in two places where a quotation is unlikely: in a text
 * that holds nothing else, and at the end of the standard error of a CLI that failed.
 */
#ifndef TC_CLOSING_H
#define TC_CLOSING_H

#include "base/json.h"
#include "policy/recover/when.h"

/*
 * Initialise it to { 0 }, and release `evidence` afterwards.  `class` is borrowed, and is
 * NULL if no error was recognised.
 */
struct fault {
	const char *class;
	double reset;
	struct buf evidence;
};

struct reader {
	struct present present;
	const json_t *patterns; /* the user's own rules, each {failureClass, pattern} */
	bool gave_up;           /* the CLI exited with a failure, and was not killed */
};

/* Where a text came from. */
enum origin {
	ANSWER,   /* the call succeeded, so an error counts only if nothing precedes it */
	MIXED,    /* the CLI, the agent and its tools all wrote here */
	COMPLAINT /* the standard error of a CLI that failed, which ends with an error */
};

void read_closing_error(
    const struct reader *, const char *bytes, size_t length, enum origin, struct fault *);
/*
 * Classifies an error from a JSON event.  `detail` holds any codes and headers that came with
 * it.
 */
void read_reported_error(const struct reader *, const char *message, const char *detail,
    long long http_status, struct fault *);

#endif
