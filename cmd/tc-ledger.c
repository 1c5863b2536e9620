/* tc-ledger: write the journal, decide from it, and show it. */
#include "base/secret.h"
#include "filter/journal.h"
#include "filter/stream.h"
#include "policy/journal/event.h"
#include "policy/journal/replays.h"
#include "policy/journal/tally.h"
#include "policy/run/rewind.h"
#include "policy/run/schedule.h"
#include "policy/run/standing.h"
#include "policy/spelling.h"
#include "policy/task/message.h"
#include "policy/task/next.h"
#include "policy/task/request.h"
#include "verb/ledger/gather.h"
#include "verb/ledger/schedule.h"
#include "verb/ledger/terminal.h"
#include "view/summary.h"

#define STORED_PRINTS \
	"schema_version seq ts type phase step binding outcome reason rung provider " \
	"resetAt parkCount sum " IDENTITY_KEYS

static const struct field journal_fields[] = { JOURNAL_FIELDS, { 0 } };
static const struct field identity_fields[] = { IDENTITY_FIELDS, { 0 } };

/* clang-format off */
#define VIEW_FIELDS { "journal", FIELD_STRING, .option = "-j" }, { "running", FIELD_FLAG }
#define REPORT_FIELDS VIEW_FIELDS, { "merged", FIELD_FLAG }, { "moved", FIELD_FLAG }, \
	{ "unproved", FIELD_FLAG }, { "json", FIELD_FLAG, .option = "--json" }
#define MARKDOWN_FIELDS { "markdown", FIELD_FLAG, .option = "--markdown" }, { "published", FIELD_FLAG }
/* clang-format on */

static const struct field view_fields[] = { VIEW_FIELDS, { 0 } };
static const struct field summary_fields[] = { REPORT_FIELDS, { 0 } };
static const struct field why_fields[] = { REPORT_FIELDS, MARKDOWN_FIELDS, { 0 } };

static const struct field show_fields[] = {
	REPORT_FIELDS,
	MARKDOWN_FIELDS,
	{ "brief", FIELD_FLAG, .option = "--brief" },
	{ 0 },
};

static const struct field standing_fields[] = {
	JOURNAL_FIELDS,
	{ "runId", FIELD_STRING },
	{ "taskId", FIELD_STRING },
	{ "taskHashes", FIELD_OBJECT },
	{ "maskedTaskHashes", FIELD_OBJECT },
	{ 0 },
};

static const struct field rewind_fields[] = { JOURNAL_FIELDS, REWIND_FIELDS, { 0 } };

static const struct field spelling_fields[] = {
	{ "word", FIELD_STRING },
	{ "words", FIELD_STRING },
	{ 0 },
};

static const struct field follow_fields[] = {
	{ "journal", FIELD_STRING, .option = "-j" },
	{ "from", FIELD_INTEGER },
	{ 0 },
};

static const struct field disposition_fields[] = {
	JOURNAL_FIELDS,
	IDENTITY_FIELDS,
	{ "maxAttempts", FIELD_COUNT },
	{ "maxParks", FIELD_COUNT },
	{ "parking", FIELD_FLAG },
	{ 0 },
};

static const struct field next_fields[] = {
	JOURNAL_FIELDS,
	{ "runId", FIELD_STRING, true },
	{ "taskId", FIELD_STRING },
	TASK_FIELDS,
	{ "maxCost", FIELD_NUMBER },
	{ "workspaceTree", FIELD_STRING },
	{ "landedCommit", FIELD_STRING },
	{ "watching", FIELD_STRING },
	{ "append", FIELD_FLAG, .option = "--append" },
	{ 0 },
};

static const struct field replays_fields[] = {
	{ "replays", FIELD_OBJECTS },
	{ "set", FIELD_STRINGS },
	{ 0 },
};

static const struct field message_fields[] = {
	{ "runId", FIELD_STRING, true },
	{ "taskId", FIELD_STRING, true },
	{ "prompt", FIELD_STRING, true },
	{ "title", FIELD_STRING },
	{ "review", FIELD_STRING, true, "independent self skipped" },
	{ "proof", FIELD_STRING },
	{ "subject", FIELD_STRING },
	{ "account", FIELD_STRING },
	{ "settings", FIELD_OBJECT },
	{ 0 },
};

static json_t *
append(const struct call *call, const json_t *request, struct status *status)
{
	const char *path = get_string(call->overlay, "journal");
	json_auto_t *events = json_incref(get(request, "events")), *kept = json_array();

	if (!path)
		return bad_input(status, "no journal to append to: give -j FILE");
	if (!events)
		events = json_pack("[O]", request);
	each_item (event, events) {
		json_auto_t *clipped =
		    get_flag(request, "clip") ? event_clipped(event) : json_incref(event);

		json_array_append_new(kept, json_masked(clipped));
	}
	return journal_append(path, kept, status);
}

static bool
gather_next(const struct call *call, json_t *request, struct status *status)
{
	if (get_flag(request, "append") && !call->record)
		return bad_input(status, "--append goes with --record JOURNAL");
	return ledger_gather_task(call, request, status);
}

static bool
gather_replays(const struct call *call, json_t *request, struct status *status)
{
	(void)call;
	if (!get(request, "replays"))
		put_new(request, "replays", stream_read_all("-", NULL, status));
	return get(request, "replays");
}

static json_t *
key(const json_t *request, struct status *status)
{
	(void)status;
	return json_pack("{so}", "key", identity_key(request));
}

static bool
accept_event(void *context, json_t *event, struct status *status)
{
	(void)context, (void)event, (void)status;
	return true;
}

static json_t *
verify(const struct call *call, const json_t *request, struct status *status)
{
	const char *path = ledger_journal(call, request, status);
	struct journal_query query = { .types = EVENT_TYPES };

	if (!path || !journal_read(path, &query, accept_event, NULL, status))
		return NULL;
	return json_pack(
	    "{sb sI sb}", "ok", true, "events", (json_int_t)query.last_seq, "torn", query.torn);
}

static const struct verb verbs[] = {
	{
	    .name = "show",
	    .summary = "report what needs a person, and the state of each task",
	    .synopsis = "[JOURNAL]",
	    .fields = show_fields,
	    .prints = REPORT_PRINTS,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .needs_clock = true,
	    .act = terminal_show,
	},
	{
	    .name = "why",
	    .summary = "show one task's history, and what to do next",
	    .synopsis = "TASK [JOURNAL]",
	    .fields = why_fields,
	    .prints = REPORT_PRINTS,
	    .input = INPUT_NONE,
	    .most_arguments = 2,
	    .needs_clock = true,
	    .act = terminal_why,
	},
	{
	    .name = "timeline",
	    .summary = "chart where the time went",
	    .synopsis = "[JOURNAL]",
	    .fields = view_fields,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .needs_clock = true,
	    .act = terminal_timeline,
	},
	{
	    .name = "log",
	    .summary = "print each event as a readable line",
	    .synopsis = "[JOURNAL]",
	    .fields = view_fields,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .act = terminal_log,
	},
	{
	    .name = "follow",
	    .summary = "show a run's progress until standard input ends",
	    .synopsis = "-j JOURNAL",
	    .fields = follow_fields,
	    .input = INPUT_NONE,
	    .act = terminal_follow,
	},
	{
	    .name = "summary",
	    .summary = "summarise a run in one line",
	    .synopsis = "[JOURNAL]",
	    .fields = summary_fields,
	    .prints = SUMMARY_PRINTS,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .needs_clock = true,
	    .act = terminal_summary,
	},
	{
	    .name = "calls",
	    .summary = "list a task's agent calls, and the folders of their logs",
	    .synopsis = "TASK [JOURNAL]",
	    .fields = view_fields,
	    .prints = CALLS_PRINTS,
	    .input = INPUT_NONE,
	    .most_arguments = 2,
	    .act = terminal_calls,
	},
	{
	    .name = "tell",
	    .summary = "add a readable description to an event",
	    .fields = event_fields,
	    .prints = STORED_PRINTS " text",
	    .act = terminal_tell,
	},
	{
	    .name = "append",
	    .summary = "check an event, and write it to the journal",
	    .synopsis = "-j JOURNAL",
	    .fields = event_fields,
	    .prints = STORED_PRINTS,
	    .act = append,
	},
	{
	    .name = "key",
	    .summary = "print the key under which attempts at one failure are counted",
	    .fields = identity_fields,
	    .prints = "key",
	    .decide = key,
	},
	{
	    .name = "project",
	    .summary = "count the attempts and parks under every key",
	    .fields = journal_fields,
	    .prints = "key " IDENTITY_KEYS " attempts parks lastOutcome",
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .gather = ledger_gather_tally,
	    .recall = ledger_gather_tally,
	    .decide = tally_project,
	},
	{
	    .name = "disposition",
	    .summary = "say whether another attempt or park is allowed for a failure",
	    .fields = disposition_fields,
	    .prints = "attempts parks allowAttempt allowPark stopLoss",
	    .input = INPUT_JOURNAL,
	    .gather = ledger_gather_identity,
	    .recall = ledger_gather_identity,
	    .decide = tally_disposition,
	},
	{
	    .name = "next",
	    .summary = "name a task's next step",
	    .fields = next_fields,
	    .prints = STEP_REQUEST_PRINTS,
	    .input = INPUT_JOURNAL,
	    .gather = gather_next,
	    .recall = ledger_gather_task,
	    .decide = next_decide,
	    .rules = 2,
	},
	{
	    .name = "schedule",
	    .summary = "say what a run is to start, cancel, land or wait for",
	    .synopsis = "-j JOURNAL",
	    .fields = schedule_fields,
	    .prints = SCHEDULE_PRINTS,
	    .input = INPUT_OPTIONAL,
	    .gather = ledger_gather_schedule,
	    .recall = ledger_gather_schedule,
	    .decide = ledger_schedule,
	    .store = ledger_store_requests,
	},
	{
	    .name = "request",
	    .summary = "print a step's request, or another object that a run has left in a file",
	    .synopsis = "FILE",
	    .prints = SCHEDULE_PRINTS " checkoutPath",
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .act = ledger_request,
	},
	{
	    .name = "finish",
	    .summary = "record the result of a step in the journal",
	    .synopsis = "-j JOURNAL REQUEST [FACTS...]",
	    .fields = event_fields,
	    .prints = STORED_PRINTS,
	    .input = INPUT_NONE,
	    .most_arguments = -1,
	    .act = ledger_finish,
	},
	{
	    .name = "message",
	    .summary = "write the message of a task's commit",
	    .fields = message_fields,
	    .rules = 2,
	    .decide = message_decide,
	},
	{
	    .name = "standing",
	    .summary = "print a run's head commit, its gate and the tasks that have landed",
	    .fields = standing_fields,
	    .prints = STANDING_PRINTS,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .gather = ledger_gather_run,
	    .recall = ledger_gather_run,
	    .decide = standing_decide,
	},
	{
	    .name = "rewind",
	    .summary = "say what a reject or a rebase takes off the branch",
	    .synopsis = "-j JOURNAL",
	    .fields = rewind_fields,
	    .prints = REWIND_PRINTS,
	    .input = INPUT_NONE,
	    .gather = ledger_gather_run,
	    .recall = ledger_gather_run,
	    .decide = rewind_decide,
	},
	{
	    .name = "spelling",
	    .summary = "suggest the name that a misspelt word was meant to be",
	    .fields = spelling_fields,
	    .prints = "meant",
	    .input = INPUT_NONE,
	    .decide = spelling_decide,
	},
	{
	    .name = "replays",
	    .summary = "summarise the output of --replay, read from standard input",
	    .fields = replays_fields,
	    .prints = REPLAYS_PRINTS,
	    .input = INPUT_NONE,
	    .gather = gather_replays,
	    .decide = replays_sum_up,
	},
	{
	    .name = "verify",
	    .summary = "check the journal's hash chain and every event",
	    .fields = journal_fields,
	    .prints = "ok events torn",
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .act = verify,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	return filter_main(&(struct program){ "tc-ledger", verbs }, argc, argv);
}
