/* tc-review: the reviewer's verdict, the gate, and the fix ladder. */
#include "policy/review/required.h"
#include "policy/review/verdict.h"
#include "policy/task/ladder.h"
#include "sys/file.h"
#include "sys/sandbox/watcher.h"
#include "verb/job/call.h"
#include "verb/job/extra_run.h"
#include "verb/job/prove.h"
#include "verb/job/trees.h"
#include "verb/ledger/gather.h"
#include "verb/review/call.h"
#include "verb/review/gate.h"

static const struct field verdict_fields[] = {
	{ "message", FIELD_TEXT },
	{ "messageFile", FIELD_STRING },
	{ 0 },
};

static const struct field required_fields[] = {
	{ "risk", FIELD_ANY },
	{ "changedPaths", FIELD_STRINGS },
	{ "addedPaths", FIELD_STRINGS },
	{ "gate", FIELD_OBJECTS },
	{ "check", FIELD_STRING },
	{ 0 },
};

static const struct field rung_fields[] = {
	JOURNAL_FIELDS,
	IDENTITY_FIELDS,
	{ "maxAttempts", FIELD_COUNT },
	{ 0 },
};

static bool
gather_message(const struct call *call, json_t *request, struct status *status)
{
	auto_buf struct buf message = { 0 };

	if (get(request, "message"))
		return true;
	if (call->has_dash)
		return bad_input(status, "message is missing: expected a reviewer's final message");
	if (!file_read("-", REQUEST_LIMIT, &message, status))
		return false;
	put_new(request, "message", string_from_buf(&message));
	return true;
}

static json_t *
verdict(const json_t *request, struct status *status)
{
	const json_t *message = get(request, "message");

	return verdict_parse(
	    get_string_or(request, "message", ""), json_string_length(message), status);
}

static json_t *
gate(const struct call *call, const json_t *request, struct status *status)
{
	(void)call;
	return gate_run(request, status);
}

static json_t *
boundary(const struct call *call, const json_t *request, struct status *status)
{
	enum boundary_kind kind;

	(void)call, (void)request;
	if (!boundary_detect(&kind, status))
		return NULL;
	status->code = kind ? EXIT_YES : EXIT_NO;
	return json_pack(
	    "{ss sb}", "boundary", boundary_name(kind), "watched", kind && watcher_works());
}

static const struct verb verbs[] = {
	{
	    .name = "verdict",
	    .summary = "read a reviewer's final message, from standard input",
	    .fields = verdict_fields,
	    .prints = "verdict findings",
	    .input = INPUT_NONE,
	    .gather = gather_message,
	    .decide = verdict,
	},
	{
	    .name = "required",
	    .summary = "say whether a change has to be reviewed",
	    .fields = required_fields,
	    .prints = "required reason",
	    .decide = review_required,
	},
	{
	    .name = "run",
	    .summary = "call a reviewer that can write nothing",
	    .synopsis = "[--once] [-- COMMAND...]",
	    .fields = dispatch_fields,
	    .prints = REVIEW_PRINTS,
	    .takes_command = true,
	    .act = review_call,
	},
	{
	    .name = "gate",
	    .summary = "run every check, and leave the tree as it was",
	    .fields = gate_fields,
	    .prints = "green boundary checks",
	    .act = gate,
	},
	{
	    .name = "rung",
	    .summary = "name the next rung of the fix ladder",
	    .fields = rung_fields,
	    .prints = "rung",
	    .input = INPUT_JOURNAL,
	    .gather = ledger_gather_task,
	    .recall = ledger_gather_task,
	    .decide = ladder_decide,
	},
	{
	    .name = "boundary",
	    .summary = "say which sandbox works on this machine",
	    .prints = "boundary watched",
	    .input = INPUT_NONE,
	    .act = boundary,
	},
	{
	    .name = "prove",
	    .summary = "run setup and every check on a tree, as a fresh clone would",
	    .fields = prove_fields,
	    .prints = PROVE_PRINTS,
	    .act = prove,
	},
	{
	    .name = "try",
	    .summary = "run a task's tests on the old code, or the old tests on its code",
	    .fields = extra_run_fields,
	    .prints = PROVE_PRINTS,
	    .act = make_extra_run,
	},
	{
	    .name = "changes",
	    .summary = "list the paths that a task has changed",
	    .fields = trees_fields,
	    .act = list_changes,
	},
	{
	    .name = "diff",
	    .summary = "write a task's diff for its reviewer",
	    .fields = trees_fields,
	    .act = write_review_diff,
	},
	{
	    .name = "call",
	    .summary = "call a task's reviewer in a clean checkout",
	    .fields = call_fields,
	    .prints = CALL_PRINTS,
	    .act = call_reviewer,
	},
	{
	    .name = "stack",
	    .summary = "put a task's change on top of another tree",
	    .fields = trees_fields,
	    .prints = STACK_PRINTS,
	    .act = stack_change,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	return filter_main(&(struct program){ "tc-review", verbs }, argc, argv);
}
