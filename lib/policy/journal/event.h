/* Journal events: their types, what each has to hold, and the identity of a failure. */
#ifndef TC_EVENT_H
#define TC_EVENT_H

#include "base/field.h"

#define EVENT_SCHEMA_VERSION 1
#define EVENT_TYPES \
	"decision step.started step.ended retry.attempt review.attempt review.verdict " \
	"review.skipped fix.rung fallback.attempt park.parked park.heartbeat park.woken " \
	"task.quarantined task.released task.skipped stop.loss run.started run.ended " \
	"run.rewound"
#define FAILURE_CLASSES \
	"auth unknown_model bad_request context_overflow quota_exhausted rate_limited " \
	"provider_unavailable transient none timeout no_change scope review gate conflict crash"
#define ATTEMPT_TYPES "retry.attempt review.verdict fix.rung fallback.attempt"
#define RUNGS "dependency-repair fixer stronger-fixer"
#define IDENTITY_KEYS "runId taskId failureClass failureFingerprint baseHead taskHead"

/* The rows of a field table that give an identity. */
/* clang-format off */
#define IDENTITY_FIELDS \
	{ "runId", FIELD_STRING, true }, \
	{ "taskId", FIELD_STRING, true }, \
	{ "failureClass", FIELD_STRING, .choices = FAILURE_CLASSES }, \
	{ "failureFingerprint", FIELD_STRING }, \
	{ "baseHead", FIELD_STRING }, \
	{ "taskHead", FIELD_STRING }
/* clang-format on */

/* Every member that has a meaning, in the order in which a line has them.  Others may follow. */
extern const struct field event_fields[];

/* Checks an event as it is handed in: without `seq`, `ts` and `sum`. */
bool event_check(const json_t *event, struct status *);
/* Checks one that was read back. */
bool event_check_stored(const json_t *event, struct status *);

/* A copy with each long array cut short, so that no list of paths or findings overruns a line. */
json_t *event_clipped(const json_t *event);

bool event_is(const json_t *event, const char *type_list);
/* Whether it is the receipt by which a task is green: with its commit, or as already done. */
bool event_lands(const json_t *event);
/* Whether it is one failed attempt on its identity. */
bool event_is_attempt(const json_t *event);
bool same_identity(const json_t *a, const json_t *b);
/* A string that no other identity has. */
json_t *identity_key(const json_t *);

#endif
