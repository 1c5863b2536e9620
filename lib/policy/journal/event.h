/*
 * The events of a journal: their types, the members that each requires, and the identity
 * under which failures are counted.  See tc-journal(5).  Arguments are borrowed and results
 * are owned.
 */
#ifndef TC_EVENT_H
#define TC_EVENT_H

#include "base/field.h"
#include "policy/recover/class.h"

#define EVENT_SCHEMA_VERSION 1
#define EVENT_TYPES \
	"decision step.started step.ended retry.attempt review.attempt review.verdict " \
	"review.skipped fix.rung fallback.attempt park.parked park.heartbeat park.woken " \
	"task.quarantined task.released task.skipped stop.loss run.started run.ended " \
	"run.rewound"
#define FAILURE_CLASSES OUTPUT_CLASSES " " SUPERVISOR_CLASSES
#define ATTEMPT_TYPES "retry.attempt review.verdict fix.rung fallback.attempt"
#define RUNGS "dependency-repair fixer stronger-fixer"
#define IDENTITY_KEYS "runId taskId failureClass failureFingerprint baseHead taskHead"

/* A verb that takes a failure's identity puts these rows in its field table. */
/* clang-format off */
#define IDENTITY_FIELDS \
	{ "runId", FIELD_STRING, true }, \
	{ "taskId", FIELD_STRING, true }, \
	{ "failureClass", FIELD_STRING, .choices = FAILURE_CLASSES }, \
	{ "failureFingerprint", FIELD_STRING }, \
	{ "baseHead", FIELD_STRING }, \
	{ "taskHead", FIELD_STRING }
/* clang-format on */

/* Lists every known member, in the order in which it is stored.  Unknown members follow them. */
extern const struct field event_fields[];

/* Checks an event that is about to be appended, and so has no `seq`, `ts` or `sum` yet. */
bool event_check(const json_t *event, struct status *);
/* Checks an event that was read from a journal. */
bool event_check_stored(const json_t *event, struct status *);

/* Returns a copy with long arrays truncated, so that a list cannot exceed the limit of a line. */
json_t *event_clipped(const json_t *event);

bool event_is(const json_t *event, const char *type_list);
/* Whether the event is the receipt that lands a task, with a commit or as already done. */
bool event_lands(const json_t *event);
/* Whether the event counts as a failed attempt. */
bool event_is_attempt(const json_t *event);
bool same_identity(const json_t *a, const json_t *b);
/* Returns a hash of the object's IDENTITY_KEYS, as a JSON string. */
json_t *identity_key(const json_t *);

#endif
