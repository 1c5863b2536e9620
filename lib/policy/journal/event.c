#include "policy/journal/event.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/instant.h"
#include "base/text.h"

enum {
	CLIPPED_ARRAY_BYTES = 32 * 1024
};

static const struct field binding_fields[] = {
	{ "wrapper", FIELD_STRING, true },
	{ "model", FIELD_STRING },
	{ "provider", FIELD_STRING },
	{ "probe", FIELD_FLAG },
	{ 0 },
};

const struct field event_fields[] = {
	{ "type", FIELD_STRING, .choices = EVENT_TYPES },
	{ "runId", FIELD_STRING },
	{ "taskId", FIELD_STRING },
	{ "phase", FIELD_STRING },
	{ "step", FIELD_STRING },
	{ "binding", FIELD_OBJECT, .members = binding_fields },
	{ "baseHead", FIELD_STRING },
	{ "taskHead", FIELD_STRING },
	{ "failureClass", FIELD_STRING, .choices = FAILURE_CLASSES },
	{ "failureFingerprint", FIELD_STRING },
	{ "outcome", FIELD_STRING, .choices = "passed failed skipped" },
	{ "reason", FIELD_STRING },
	{ "rung", FIELD_STRING, .choices = RUNGS },
	{ "provider", FIELD_STRING },
	{ "resetAt", FIELD_INSTANT },
	{ "parkCount", FIELD_COUNT },
	{ "waitSeconds", FIELD_NUMBER },
	{ "program", FIELD_STRING },
	{ "verb", FIELD_STRING },
	{ "rules", FIELD_COUNT },
	{ "request", FIELD_OBJECT },
	{ "answer", FIELD_ANY },
	/* tc-run's intents and receipts add these.  tc-journal(5) says which step has which. */
	{ "seat", FIELD_STRING },
	{ "hop", FIELD_COUNT },
	{ "serial", FIELD_COUNT },
	{ "taskHash", FIELD_STRING },
	{ "baseTree", FIELD_STRING },
	{ "exitCode", FIELD_INTEGER },
	{ "timedOut", FIELD_FLAG },
	{ "costUsd", FIELD_NUMBER },
	{ "seconds", FIELD_NUMBER },
	{ "boundary", FIELD_STRING },
	{ "watched", FIELD_FLAG },
	{ "evidence", FIELD_STRING },
	{ "cutOff", FIELD_FLAG },
	{ "treeCorrupt", FIELD_FLAG },
	{ "unresolved", FIELD_FLAG },
	{ "action", FIELD_STRING },
	{ "signature", FIELD_STRING },
	{ "parkAction", FIELD_STRING },
	{ "fallsBack", FIELD_FLAG },
	{ "faulted", FIELD_STRINGS },
	{ "independent", FIELD_FLAG },
	{ "reviewRequired", FIELD_FLAG },
	{ "verdict", FIELD_STRING },
	{ "voided", FIELD_STRING },
	{ "findings", FIELD_OBJECTS },
	{ "outOfScope", FIELD_STRINGS },
	{ "failedCheck", FIELD_STRING },
	{ "failingIds", FIELD_STRINGS },
	{ "notProven", FIELD_STRINGS },
	{ "ontoHead", FIELD_STRING },
	{ "movedTree", FIELD_STRING },
	{ "ontoTree", FIELD_STRING },
	{ "speculative", FIELD_FLAG },
	{ "proofId", FIELD_STRING },
	{ "proofFolder", FIELD_STRING },
	{ "proofHash", FIELD_STRING },
	{ "parentProof", FIELD_STRING },
	{ "known", FIELD_FLAG },
	{ "setupRan", FIELD_FLAG },
	{ "ignored", FIELD_STRINGS },
	{ "branchHead", FIELD_STRING },
	{ "branchTree", FIELD_STRING },
	{ "candidate", FIELD_STRING },
	{ "commit", FIELD_STRING },
	{ "review", FIELD_STRING },
	{ "logFile", FIELD_STRING },
	{ "workspace", FIELD_STRING },
	{ "workRef", FIELD_STRING },
	{ "savedRef", FIELD_STRING },
	{ "branch", FIELD_STRING },
	{ "repo", FIELD_STRING },
	{ "state", FIELD_STRING },
	{ "command", FIELD_STRING },
	{ "taskIds", FIELD_STRINGS },
	{ "seats", FIELD_OBJECT },
	{ "gate", FIELD_OBJECTS },
	{ "setup", FIELD_STRING },
	{ "fallbackAfterParkSeconds", FIELD_NUMBER },
	{ "again", FIELD_FLAG },
	{ "earlierFolder", FIELD_STRING },
	{ "needsEvidence", FIELD_FLAG },
	{ "proof", FIELD_STRING },
	{ "provenBy", FIELD_STRINGS },
	{ "attention", FIELD_OBJECTS },
	{ "flaky", FIELD_STRINGS },
	{ "knownFlaky", FIELD_STRINGS },
	{ "companyFailures", FIELD_COUNT },
	{ "oneAtATime", FIELD_FLAG },
	{ "claim", FIELD_STRING },
	{ "subject", FIELD_STRING },
	{ "account", FIELD_STRING },
	{ "hint", FIELD_STRING },
	{ "sessionId", FIELD_STRING },
	{ "tokens", FIELD_NUMBER },
	{ "allowances", FIELD_OBJECTS },
	{ "taskClass", FIELD_STRING },
	{ "coderBinding", FIELD_OBJECT, .members = binding_fields },
	{ "unhealthyBindings", FIELD_OBJECTS, .members = binding_fields },
	{ "openedAt", FIELD_COUNT },
	{ "lastProbe", FIELD_FLAG },
	{ "worker", FIELD_COUNT },
	{ "workers", FIELD_STRINGS },
	{ "bytesSent", FIELD_COUNT },
	{ "lostStep", FIELD_STRING },
	{ "workerWasWell", FIELD_FLAG },
	{ "unfit", FIELD_FLAG },
	{ "oldHead", FIELD_STRING },
	{ "unlanded", FIELD_OBJECT },
	{ "rejected", FIELD_STRING },
	/* These belong to the request of `tc-ledger append`, and are never stored. */
	{ "journal", FIELD_STRING, .option = "-j" },
	{ "events", FIELD_OBJECTS },
	{ "lost", FIELD_FLAG, .option = "--lost" },
	{ "clip", FIELD_FLAG, .option = "--clip" },
	{ 0 },
};

/* The members that each type of event requires.  The first row that names the type applies. */
static const struct {
	const char *types;
	const char *members;
} required[] = {
	{ "decision", "" },
	{ "run.started run.ended run.rewound step.started step.ended", "runId" },
	{ "park.parked park.heartbeat park.woken", "runId taskId provider resetAt parkCount" },
	{ "fix.rung", "runId taskId rung" },
	{ EVENT_TYPES, "runId taskId" },
};

bool
event_is(const json_t *event, const char *type_list)
{
	return among(get_string(event, "type"), type_list);
}

bool
event_check(const json_t *event, struct status *status)
{
	const char *members;
	size_t row = 0;

	if (!fields_check(event_fields, event, status))
		return false;
	if (!get(event, "type"))
		return bad_input(status, "type is missing: expected one of %s", EVENT_TYPES);
	if (get(event, "schema_version") &&
	    get_integer(event, "schema_version", 0) != EVENT_SCHEMA_VERSION)
		return bad_input(status, "schema_version: this release knows only 1");
	while (row + 1 < COUNT(required) && !event_is(event, required[row].types))
		row++;
	members = required[row].members;
	for (;;) {
		auto_free char *key = next_word(&members);

		if (!key)
			return true;
		if (!get(event, key) || member_is(event, key, ""))
			return bad_input(status, "%s is missing: every %s event has one", key,
			    get_string(event, "type"));
	}
}

bool
event_check_stored(const json_t *event, struct status *status)
{
	double seconds;

	if (!get(event, "schema_version") || get_integer(event, "seq", 0) < 1 ||
	    !instant_parse(get_string(event, "ts"), &seconds))
		return bad_input(status, "expected an event with schema_version, seq and ts");
	return event_check(event, status);
}

bool
event_lands(const json_t *event)
{
	return member_is(event, "type", "step.ended") &&
	    (get(event, "commit") || member_is(event, "reason", "already_done"));
}

bool
event_is_attempt(const json_t *event)
{
	return event_is(event, ATTEMPT_TYPES) && member_is(event, "outcome", "failed");
}

bool
same_identity(const json_t *a, const json_t *b)
{
	const char *keys = IDENTITY_KEYS;
	bool same = true;

	for (char *key; same && (key = next_word(&keys)); free(key))
		same = same_member(a, b, key);
	return same;
}

json_t *
identity_key(const json_t *holder)
{
	json_auto_t *identity = json_object();

	copy_members(identity, holder, IDENTITY_KEYS);
	return string_new(digest_json(identity).hex);
}

json_t *
event_clipped(const json_t *event)
{
	json_t *clipped = json_object();

	each_member (key, value, event) {
		auto_buf struct buf text = { 0 };
		json_t *kept = json_is_array(value) ? json_array() : json_incref(value);

		each_item (item, value) {
			add_json(&text, item);
			if (text.length <= CLIPPED_ARRAY_BYTES)
				json_array_append(kept, item);
		}
		if (text.length > CLIPPED_ARRAY_BYTES && json_is_string(json_array_get(value, 0))) {
			auto_free char *rest = xformat(
			    "(and %zu more)", json_array_size(value) - json_array_size(kept));

			push_string(kept, rest);
		}
		put_new(clipped, key, kept);
	}
	return clipped;
}
