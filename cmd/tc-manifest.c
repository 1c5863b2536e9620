/* tc-manifest: read plans, order their tasks into waves, and check changes against a scope. */
#include <string.h>

#include "base/text.h"
#include "policy/manifest/leftovers.h"
#include "policy/manifest/manifest.h"
#include "policy/manifest/scope.h"
#include "policy/plan/describe.h"
#include "policy/plan/plan.h"
#include "policy/plan/planner.h"
#include "policy/plan/typos.h"
#include "verb/manifest/files.h"
#include "verb/manifest/plan_file.h"

/* clang-format off */
#define LABELS { "runId", FIELD_STRING }, { "taskId", FIELD_STRING }
#define CHANGES { "changedPaths", FIELD_STRINGS, true }, { "literalPaths", FIELD_FLAG }
#define PLAN \
	{ "plan", FIELD_OBJECT }, { "planName", FIELD_STRING }, { "planPath", FIELD_STRING }, \
	{ "bySection", FIELD_FLAG, .option = "--by-section" }, { "prompt", FIELD_STRING }, \
	{ "paths", FIELD_STRINGS }, { "gateCommand", FIELD_STRING }, \
	{ "wholeHashes", FIELD_OBJECT }, { "notes", FIELD_STRINGS }
/* clang-format on */
#define BUDGET_SETTINGS "LOKI_RECOVERY_MAX_ATTEMPTS LOKI_RECOVERY_MAX_SECONDS"

static const struct field manifest_fields[] = {
	{ "baseSha", FIELD_STRING, true },
	{ "integrationOwner", FIELD_STRING, true },
	{ "streams", FIELD_OBJECTS, true, .members = stream_fields },
	{ "profileSnapshot", FIELD_STRING },
	{ "dryRun", FIELD_FLAG, .option = "-n" },
	LABELS,
	{ 0 },
};

static const struct field validate_fields[] = {
	{ "name", FIELD_STRING, true },
	{ "baseSha", FIELD_STRING, true },
	CHANGES,
	{ "acceptanceMet", FIELD_FLAG },
	{ "headSha", FIELD_STRING },
	{ "integrator", FIELD_STRING },
	{ "manifest", FIELD_OBJECT },
	{ "paths", FIELD_STRINGS },
	{ "sharedPaths", FIELD_STRINGS },
	LABELS,
	{ 0 },
};

static const struct field scope_fields[] = {
	{ "paths", FIELD_STRINGS, true },
	{ "sharedPaths", FIELD_STRINGS },
	CHANGES,
	{ "foreignPaths", FIELD_STRINGS },
	LABELS,
	{ 0 },
};

static const struct field kinds_fields[] = { CHANGES, LABELS, { 0 } };

static const struct field leftovers_fields[] = {
	{ "folders", FIELD_STRINGS },
	{ "files", FIELD_STRINGS },
	LABELS,
	{ 0 },
};

static const struct field tasks_fields[] = { PLAN, LABELS, { 0 } };

static const struct field typos_fields[] = { PLAN, { "files", FIELD_STRINGS }, LABELS, { 0 } };

static const struct field check_members[] = {
	{ "cmd", FIELD_STRING, true },
	{ "optional", FIELD_FLAG },
	{ 0 },
};

static const struct field describe_fields[] = {
	PLAN,
	{ "gate", FIELD_OBJECTS, .members = check_members },
	{ "setup", FIELD_STRING },
	{ "maxCost", FIELD_NUMBER },
	{ "meteredKeys", FIELD_STRINGS },
	{ "repo", FIELD_STRING },
	{ "absent", FIELD_STRINGS },
	LABELS,
	{ 0 },
};

static const struct field ask_fields[] = {
	{ "goal", FIELD_STRING },
	{ "spec", FIELD_TEXT },
	{ "specFile", FIELD_STRING },
	{ "lastAnswer", FIELD_TEXT },
	{ "lastAnswerFile", FIELD_STRING },
	{ "mistake", FIELD_STRING },
	LABELS,
	{ 0 },
};

static const struct field draft_fields[] = {
	{ "message", FIELD_TEXT },
	{ "messageFile", FIELD_STRING },
	{ "try", FIELD_COUNT },
	{ "maxCost", FIELD_NUMBER },
	{ "costUsd", FIELD_NUMBER },
	LABELS,
	{ 0 },
};

static const struct verb verbs[] = {
	{
	    .name = "plan",
	    .summary = "give each stream its wave, and write the manifest",
	    .synopsis = "[-n] [FILE [DIR]]",
	    .fields = manifest_fields,
	    .prints = "schema_version base_sha integration_owner streams profile_snapshot",
	    .settings = "LOKI_DIR LOKI_REPO_PROFILE",
	    .flag = "LOKI_EXEC_MANIFEST",
	    .input = INPUT_FILE,
	    .most_arguments = 2,
	    .needs_clock = true,
	    .gather = manifest_gather_snapshot,
	    .decide = manifest_plan,
	    .store = manifest_store,
	},
	{
	    .name = "validate",
	    .summary = "accept or reject a stream's result",
	    .synopsis = "[FILE [DIR]]",
	    .fields = validate_fields,
	    .prints = "verdict detail outOfScope",
	    .settings = "LOKI_DIR",
	    .flag = "LOKI_EXEC_MANIFEST",
	    .input = INPUT_FILE,
	    .most_arguments = 2,
	    .gather = manifest_gather_stored,
	    .decide = manifest_validate,
	},
	{
	    .name = "scope",
	    .summary = "list the changed paths that are out of scope",
	    .fields = scope_fields,
	    .prints = "outOfScope",
	    .gather = manifest_gather_paths,
	    .decide = scope_decide,
	},
	{
	    .name = "kinds",
	    .summary = "say whether the changed paths require setup to run again",
	    .fields = kinds_fields,
	    .prints = "needsSetup",
	    .gather = manifest_gather_paths,
	    .decide = kinds_decide,
	},
	{
	    .name = "leftovers",
	    .summary = "say which of the paths that setup created to keep out of a diff",
	    .fields = leftovers_fields,
	    .prints = "exclude",
	    .decide = leftovers_decide,
	},
	{
	    .name = "tasks",
	    .summary = "check a tc-run plan, and print its tasks in wave order",
	    .synopsis = "[FILE]",
	    .fields = tasks_fields,
	    .prints = "id taskId title prompt paths acceptance check targets risk taskClass "
		      "blockedBy after "
		      "allowFewerTests allowMarkers wave taskHash maskedTaskHash " PLAN_SETTINGS,
	    .settings = BUDGET_SETTINGS,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .keeps_id = true,
	    .gather = manifest_gather_plan,
	    .decide = plan_tasks,
	},
	{
	    .name = "settings",
	    .summary = "check a tc-run plan, and print the settings for the whole run",
	    .synopsis = "[FILE]",
	    .fields = tasks_fields,
	    .prints =
		PLAN_SETTINGS " taskIds taskHashes taskClasses waves maskedTaskHashes maskedRunId "
			      "discoversSetup format notes",
	    .settings = BUDGET_SETTINGS,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .gather = manifest_gather_plan,
	    .decide = plan_settings,
	},
	{
	    .name = "import",
	    .summary = "convert Markdown, or another tool's tasks or issues, to a plan",
	    .synopsis = "[--by-section] [FILE]",
	    .fields = tasks_fields,
	    .prints = "schema_version format tasks " PLAN_SETTINGS,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .keeps_id = true,
	    .gather = manifest_gather_plan,
	    .decide = plan_checked,
	},
	{
	    .name = "describe",
	    .summary = "show how a plan was read, and every command that it would run",
	    .synopsis = "[FILE]",
	    .fields = describe_fields,
	    .prints = "lines",
	    .settings = BUDGET_SETTINGS,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .gather = manifest_gather_description,
	    .decide = describe_decide,
	},
	{
	    .name = "typos",
	    .summary = "warn of paths in a plan that look like misspelt existing paths",
	    .synopsis = "[FILE]",
	    .fields = typos_fields,
	    .prints = "warnings",
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .gather = manifest_gather_plan,
	    .decide = typos_decide,
	},
	{
	    .name = "ask",
	    .summary = "print the prompt that asks a planner for a plan",
	    .fields = ask_fields,
	    .decide = planner_prompt,
	},
	{
	    .name = "draft",
	    .summary = "turn a planner's answer into a checked plan, or report its mistake",
	    .fields = draft_fields,
	    .prints = "plan text notes mistake retry costLeft",
	    .decide = planner_answer,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	/* For `import`, "-" names standard input as the file, which is also the default. */
	for (int i = 2; i < argc && equal(argv[1], "import"); i++)
		if (equal(argv[i], "-")) {
			memmove(argv + i, argv + i + 1, (size_t)(argc-- - i) * sizeof(*argv));
			break;
		}
	return filter_main(&(struct program){ "tc-manifest", verbs }, argc, argv);
}
