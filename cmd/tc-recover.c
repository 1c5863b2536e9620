/* tc-recover: what went wrong with a call to an agent, and what to do about it. */
#include "edge/recover_state.h"
#include "filter/filter.h"
#include "policy/recover/class.h"
#include "policy/recover/decide.h"
#include "policy/recover/legacy.h"

#define LOG_TAIL ((size_t)64 << 10)
/* A final message can be long, and a cost can be spread over a whole stream. */
#define STREAM_TAIL ((size_t)16 << 20)

/* clang-format off */
#define CALL_FIELDS \
	{ "output", FIELD_TEXT, .tail = LOG_TAIL }, \
	{ "outputFile", FIELD_STRING }, \
	{ "stdout", FIELD_TEXT, .tail = STREAM_TAIL }, \
	{ "stdoutFile", FIELD_STRING }, \
	{ "stderr", FIELD_TEXT, .tail = LOG_TAIL }, \
	{ "stderrFile", FIELD_STRING }, \
	{ "exitCode", FIELD_INTEGER }, \
	{ "cli", FIELD_STRING }
/* clang-format on */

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
	{ "escalated", FIELD_FLAG },
	{ "backoffSeconds", FIELD_NUMBER },
	{ "signature", FIELD_STRING },
	{ "history", FIELD_STRINGS },
	{ "remember", FIELD_FLAG, .option = "--remember" },
	{ 0 },
};

static bool
gather_decision(const struct call *call, json_t *request, struct status *status)
{
	(void)call, (void)status;
	recover_state_gather(request);
	return true;
}

static bool
remember(
    const struct call *call, const json_t *request, const json_t *decision, struct status *status)
{
	(void)call;
	return !get_flag(request, "remember") || member_is(decision, "action", "proceed") ||
	    recover_state_remember(request, decision, status);
}

static const struct verb verbs[] = {
	{
	    .name = "decide",
	    .summary = "say what to do after a call",
	    .fields = decide_fields,
	    .prints = "action reason failureClass resetAt waitSeconds requestTier",
	    .settings = "LOKI_DIR LOKI_RECOVERY_ LOKI_SMART_RETRY",
	    .flag = "LOKI_RECOVERY_POLICY",
	    .not_json = "for a log, use tc-recover decide outputFile=FILE, where - is the pipe",
	    .input = INPUT_OPTIONAL,
	    .needs_clock = true,
	    .gather = gather_decision,
	    .decide = recover_decide,
	    .store = remember,
	    .off = legacy_decide,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	return filter_main(&(struct program){ "tc-recover", verbs }, argc, argv);
}
