/*
 * The error that a CLI closed its text with.  It starts on a line in one of the CLIs' own
 * shapes, and every later line belongs to it: a wrapped sentence, a JSON body, a stack trace
 * or advice.  Any other line after it shows that the work went on, or that it was only quoted.
 * Failing that, any shape will do where there is less to suspect: in a text that is nothing but
 * an error, and at the end of a complaint.
 */
#ifndef TC_CLOSING_H
#define TC_CLOSING_H

#include "base/json.h"
#include "policy/recover/when.h"

/* Starts as { 0 }.  The class is lent, and NULL if nothing was recognised. */
struct fault {
	const char *class;
	double reset;
	struct buf evidence;
};

struct reader {
	struct present present;
	const json_t *patterns; /* the user's, each {failureClass, pattern} */
	bool gave_up;           /* the CLI failed of its own accord, and was not killed */
};

/* What is known of where a text came from. */
enum origin {
	ANSWER,   /* the call succeeded, so only an error with nothing before it counts */
	MIXED,    /* the CLI, the agent and its tools all wrote here */
	COMPLAINT /* the standard error of a CLI that failed: its last lines are an error */
};

void read_closing_error(
    const struct reader *, const char *bytes, size_t length, enum origin, struct fault *);
/* For an error that came in a structured event, with any codes and headers in `detail`. */
void read_reported_error(const struct reader *, const char *message, const char *detail,
    long long http_status, struct fault *);

#endif
