/* tc-recover: what went wrong with a call to an agent, and what to do about it. */
#include "filter/filter.h"
#include "policy/recover/account.h"
#include "policy/recover/class.h"
#include "policy/recover/classify.h"
#include "policy/recover/decide.h"
#include "policy/recover/legacy.h"
#include "verb/recover/call.h"
#include "verb/recover/follow.h"
#include "verb/recover/state.h"

#define LOG_TAIL ((size_t)64 << 10)
/* This limit is larger because a final message can be long, and a cost is summed over a stream. */
#define STREAM_TAIL ((size_t)16 << 20)

#define FOR_A_LOG(verb) "to read a log from the pipe, use: tc-recover " verb " outputFile=-"

/* clang-format off */
#define CALL_FIELDS \
	{ "output", FIELD_TEXT, .tail = LOG_TAIL }, \
	{ "outputFile", FIELD_STRING }, \
	{ "stdout", FIELD_TEXT, .tail = STREAM_TAIL }, \
	{ "stdoutFile", FIELD_STRING }, \
	{ "stderr", FIELD_TEXT, .tail = LOG_TAIL }, \
	{ "stderrFile", FIELD_STRING }, \
	{ "exitCode", FIELD_INTEGER }, \
	{ "cli", FIELD_STRING }, \
	{ "tz", FIELD_STRING }, \
	{ "patterns", FIELD_OBJECTS, .members = user_pattern_fields }
/* clang-format on */

static const struct field call_fields[] = {
	CALL_FIELDS,
	{ "transcript", FIELD_TEXT, .tail = STREAM_TAIL },
	{ "transcriptFile", FIELD_STRING },
	{ "tokensBefore", FIELD_NUMBER },
	{ 0 },
};

static const struct field decide_fields[] = {
	CALL_FIELDS,
	{ "failureClass", FIELD_STRING, .choices = OUTPUT_CLASSES " " SUPERVISOR_CLASSES },
	{ "resetAt", FIELD_INSTANT },
	{ "buildExitCode", FIELD_INTEGER },
	{ "treeCorrupt", FIELD_FLAG },
	{ "providerUnavailable", FIELD_FLAG },
	{ "attempts", FIELD_COUNT },
	{ "elapsedSeconds", FIELD_NUMBER },
	{ "costSpent", FIELD_NUMBER },
	{ "costUsd", FIELD_NUMBER },
	{ "escalated", FIELD_FLAG },
	{ "backoffSeconds", FIELD_NUMBER },
	{ "signature", FIELD_STRING },
	{ "onTree", FIELD_STRING },
	{ "history", FIELD_STRINGS },
	{ "remember", FIELD_FLAG, .option = "--remember" },
	{ 0 },
};

static const struct field account_fields[] = {
	{ "message", FIELD_TEXT, .tail = MESSAGE_TAIL },
	{ "messageFile", FIELD_STRING },
	{ 0 },
};

static bool
gather_call(const struct call *call, json_t *request, struct status *status)
{
	(void)call;
	return recover_call_gather(request, status);
}

static bool
gather_decision(const struct call *call, json_t *request, struct status *status)
{
	recover_state_gather(request);
	return gather_call(call, request, status);
}

static bool
remember(
    const struct call *call, const json_t *request, const json_t *decision, struct status *status)
{
	(void)call;
	return !get_flag(request, "remember") || member_is(decision, "action", "proceed") ||
	    recover_state_remember(request, decision, status);
}

/* `classify` and `settle` judge the output alone, and ignore a class or reset in the request. */
static json_t *
classify(const json_t *request, struct status *status)
{
	json_auto_t *own = json_copy((json_t *)request);

	json_object_del(own, "failureClass");
	json_object_del(own, "resetAt");
	return recover_classify(own, status);
}

static json_t *
settle(const struct call *call, const json_t *request, struct status *status)
{
	json_auto_t *failure = classify(request, status);
	const json_t *message = get(failure, "message");
	auto_buf struct buf text = { 0 };

	(void)call;
	if (!failure || !recover_call_report(failure, status))
		return NULL;
	status->code = wrapper_status(request, failure);
	if (get(failure, "evidence"))
		complain(
		    "%s: %s", get_string(failure, "failureClass"), get_string(failure, "evidence"));
	if (!message)
		return json_null();
	buf_add(&text, json_string_value(message), json_string_length(message));
	buf_putc(&text, '\n');
	return string_from_buf(&text);
}

static json_t *
account(const json_t *request, struct status *status)
{
	(void)status;
	return account_read(
	    get_string_or(request, "message", ""), json_string_length(get(request, "message")));
}

static json_t *
follow(const struct call *call, const json_t *request, struct status *status)
{
	if (!call->command || !*call->command)
		return bad_input(status, "follow needs -- COMMAND");
	return follow_command(call->command, request, status) ? json_null() : NULL;
}

static const struct verb verbs[] = {
	{
	    .name = "decide",
	    .summary = "say what to do after a call to an agent",
	    .fields = decide_fields,
	    .prints = "action reason failureClass resetAt waitSeconds requestTier signature",
	    .settings = "LOKI_DIR LOKI_RECOVERY_ LOKI_SMART_RETRY",
	    .flag = "LOKI_RECOVERY_POLICY",
	    .not_json = FOR_A_LOG("decide"),
	    .input = INPUT_OPTIONAL,
	    .needs_clock = true,
	    .gather = gather_decision,
	    .rules = 2,
	    .decide = recover_decide,
	    .store = remember,
	    .off = legacy_decide,
	},
	{
	    .name = "classify",
	    .summary = "classify the failure of a call from its output",
	    .fields = call_fields,
	    .prints = "failureClass resetAt waitSeconds evidence costUsd message tokens "
		      "sessionId allowances",
	    .not_json = FOR_A_LOG("classify"),
	    .needs_clock = true,
	    .gather = gather_call,
	    .rules = 2,
	    .decide = classify,
	},
	{
	    .name = "settle",
	    .summary = "end a wrapper: print the final message, write TC_RESULT and exit",
	    .fields = call_fields,
	    .not_json = FOR_A_LOG("settle"),
	    .needs_clock = true,
	    .gather = gather_call,
	    .act = settle,
	},
	{
	    .name = "account",
	    .summary = "read what an agent says of its work",
	    .fields = account_fields,
	    .prints = "claim subject account",
	    .not_json = "to read a message from the pipe, use: tc-recover account messageFile=-",
	    .decide = account,
	},
	{
	    .name = "follow",
	    .summary = "run an agent's CLI, log what it does, and end it if it lingers",
	    .synopsis = "-- COMMAND...",
	    .fields = follow_fields,
	    .input = INPUT_NONE,
	    .takes_command = true,
	    .act = follow,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	return filter_main(&(struct program){ "tc-recover", verbs }, argc, argv);
}
