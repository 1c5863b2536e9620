/* Waiting out a rate limit: until its reset, a nonce in the wake file, or a probe that succeeds. */
#ifndef TC_PARKING_H
#define TC_PARKING_H

#include "filter/filter.h"
#include "policy/journal/event.h"

/* The rows of a field table that say whose park it is and how it may end. */
/* clang-format off */
#define PARKING_FIELDS \
	{ "runId", FIELD_STRING }, \
	{ "taskId", FIELD_STRING }, \
	{ "phase", FIELD_STRING }, \
	{ "failureFingerprint", FIELD_STRING }, \
	{ "baseHead", FIELD_STRING }, \
	{ "taskHead", FIELD_STRING }, \
	{ "wakeFile", FIELD_STRING }, \
	{ "heartbeatSeconds", FIELD_NUMBER }, \
	{ "probe", FIELD_STRING }, \
	{ "probeSeconds", FIELD_NUMBER }, \
	{ "maxProbes", FIELD_COUNT }
/* clang-format on */
#define PARKING_PRINTS "kind type provider resetAt parkCount reason phase binding " IDENTITY_KEYS

struct park {
	const char *provider;
	double reset_at, until;
	long long count;
};

/* Lets the request's `now`, if it has one, be the clock. */
void parking_start_clock(const json_t *request);
/* Prints each event as it happens; `parked` in the request leaves out the first. */
bool parking_wait(const struct call *, const json_t *request, struct park, struct status *);
bool parking_wake(const char *wake_file, struct status *);

#endif
