/*
 * Waiting out a rate limit.  The wait ends when the limit resets, when a nonce is written to the
 * wake file, or when the probe command succeeds.  Each nonce wakes exactly one waiter.
 */
#ifndef TC_PARKING_H
#define TC_PARKING_H

#include "filter/filter.h"
#include "policy/journal/event.h"

/* The field table's rows that identify the parked task and say how the wait may end. */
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

/* If the request has `now`, starts the virtual clock at that time. */
void parking_start_clock(const json_t *request);
/*
 * Waits, and prints the events park.parked, park.heartbeat and park.woken as they happen.  If the
 * request has `parked`, the caller has already journalled park.parked, and it is not printed.
 */
bool parking_wait(const struct call *, const json_t *request, struct park, struct status *);
bool parking_wake(const char *wake_file, struct status *);

#endif
