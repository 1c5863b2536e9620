#include "verb/ledger/gather.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "filter/journal.h"
#include "policy/journal/event.h"
#include "policy/journal/tally.h"
#include "policy/run/standing.h"
#include "sys/file.h"

const struct field limit_fields[] = {
	{ "maxAttempts", FIELD_NUMBER },
	{ "maxSeconds", FIELD_NUMBER },
	{ "maxCalls", FIELD_NUMBER },
	{ "backoffSeconds", FIELD_NUMBER },
	{ "maxOutageSeconds", FIELD_NUMBER },
	{ 0 },
};

const char *
ledger_journal(const struct call *call, const json_t *request, struct status *status)
{
	const char *path = get_string_or(request, "journal", call_argument(call, 0));

	if (path)
		return path;
	if (call->has_dash || isatty(STDIN_FILENO))
		return bad_input(status, "no journal: give it on standard input, or with -j FILE");
	return "-";
}

static bool
is_same_file(const char *journal, const char *other)
{
	struct stat a, b;

	return other && (equal(journal, "-") ? fstat(STDIN_FILENO, &a) : stat(journal, &a)) == 0 &&
	    stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

void
ledger_note_journal(const struct call *call, json_t *request, const char *path)
{
	auto_free char *absolute = path_absolute(path);

	if (is_same_file(path, call->record))
		json_object_del(request, "journal");
	else
		put_string(request, "journal", equal(path, "-") ? "-" : absolute);
}

static bool
read_journal(const struct call *call, json_t *request, struct journal_query *query,
    journal_visitor *visit, struct status *status)
{
	const char *path = call->replay ? get_string_or(request, "journal", call->replay)
					: ledger_journal(call, request, status);

	if (!path)
		return false;
	if (call->replay && equal(path, "-"))
		return bad_input(status, "the journal that it read was not kept");
	query->up_to = get_integer(request, "upTo", 0);
	if ((query->up_to || !get(request, "upTo")) &&
	    !journal_read(path, query, visit, request, status))
		return false;
	put_number(request, "upTo", (double)query->last_seq);
	if (call->record)
		ledger_note_journal(call, request, path);
	return true;
}

/*
 * Returns the text "KEY":"VALUE", by which lines can be selected without parsing them.  If JSON
 * could escape the value in more than one way, only the key is returned.
 */
static char *
needle_for(const json_t *request, const char *key)
{
	const char *value = get_string(request, key);

	for (const char *at = value; at && *at; at++)
		if (*at < ' ' || *at > '~' || *at == '"' || *at == '\\')
			return xformat("\"%s\"", key);
	return value ? xformat("\"%s\":\"%s\"", key, value) : NULL;
}

static bool
count_any(void *request, json_t *event, struct status *status)
{
	(void)status;
	tally_add(get(request, "tally"), event);
	return true;
}

bool
ledger_gather_tally(const struct call *call, json_t *request, struct status *status)
{
	struct journal_query query = { .types = ATTEMPT_TYPES " park.parked task.released" };

	put_new(request, "tally", json_object());
	return read_journal(call, request, &query, count_any, status);
}

static bool
count_own(void *request, json_t *event, struct status *status)
{
	return !(same_identity(event, request) || event_is(event, "task.released")) ||
	    count_any(request, event, status);
}

bool
ledger_gather_identity(const struct call *call, json_t *request, struct status *status)
{
	struct journal_query query = { .types = "task.released" };
	const char *keys = "taskId failureFingerprint taskHead baseHead failureClass runId";
	size_t needles = 0;
	bool read;

	for (char *key; (key = next_word(&keys)); free(key))
		if ((query.all[needles] = needle_for(request, key)))
			needles++;
	put_new(request, "tally", json_object());
	read = read_journal(call, request, &query, count_own, status);
	while (needles)
		free((char *)query.all[--needles]);
	return read;
}

static bool
collect(void *request, json_t *event, struct status *status)
{
	(void)status;
	if ((!get(request, "runId") || same_member(event, request, "runId")) &&
	    !event_is(event, "decision park.heartbeat"))
		json_array_append(get(request, "events"), event);
	return true;
}

bool
ledger_gather_task(const struct call *call, json_t *request, struct status *status)
{
	struct journal_query query = {
		.types =
		    "run.started run.ended run.rewound park.parked park.woken retry.attempt fallback.attempt",
	};
	auto_free char *own = NULL;
	size_t needles = 0;

	if (!get(request, "taskId"))
		put(request, "taskId", get(request, "id"));
	if (!(query.any[needles++] = own = needle_for(request, "taskId")))
		return bad_input(status, "taskId is missing: expected a string");
	if (json_array_size(get(request, "blockedBy")))
		query.any[needles++] = "\"commit\"";
	/* A replay with --set may add a cost cap, and then needs the costs too. */
	if (get(request, "maxCost") || json_array_size(call->changes))
		query.any[needles++] = "\"costUsd\":";
	put_new(request, "events", json_array());
	return read_journal(call, request, &query, collect, status);
}

bool
ledger_gather_run(const struct call *call, json_t *request, struct status *status)
{
	struct journal_query query = {
		.types = STANDING_TYPES,
		.any = { STANDING_NEEDLES },
	};

	put_new(request, "events", json_array());
	return read_journal(call, request, &query, collect, status);
}
