/* tc-manifest: who may touch what, and in which wave. */
#include "policy/manifest/leftovers.h"
#include "policy/manifest/manifest.h"
#include "policy/manifest/scope.h"
#include "policy/plan/plan.h"
#include "verb/manifest/files.h"

/* clang-format off */
#define LABELS { "runId", FIELD_STRING }, { "taskId", FIELD_STRING }
#define CHANGES { "changedPaths", FIELD_STRINGS, true }, { "literalPaths", FIELD_FLAG }
/* clang-format on */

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
	LABELS,
	{ 0 },
};

static const struct field scope_fields[] = {
	{ "paths", FIELD_STRINGS, true },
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

static const struct field tasks_fields[] = {
	{ "plan", FIELD_OBJECT },
	{ "planName", FIELD_STRING },
	{ "prompt", FIELD_STRING },
	{ "paths", FIELD_STRINGS },
	{ "gateCommand", FIELD_STRING },
	{ "wholeHashes", FIELD_OBJECT },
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
	    .summary = "say whether changed paths call for setup again",
	    .fields = kinds_fields,
	    .prints = "needsSetup",
	    .gather = manifest_gather_paths,
	    .decide = kinds_decide,
	},
	{
	    .name = "leftovers",
	    .summary = "say which paths to keep out of a diff, of those that setup made",
	    .fields = leftovers_fields,
	    .prints = "exclude",
	    .decide = leftovers_decide,
	},
	{
	    .name = "tasks",
	    .summary = "check a tc-run plan, and print its tasks in wave order",
	    .synopsis = "[FILE]",
	    .fields = tasks_fields,
	    .prints = "id taskId prompt paths acceptance check targets risk taskClass blockedBy "
		      "allowFewerTests allowMarkers wave taskHash maskedTaskHash " PLAN_SETTINGS,
	    .settings = "LOKI_RECOVERY_MAX_ATTEMPTS LOKI_RECOVERY_MAX_SECONDS",
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .keeps_id = true,
	    .gather = manifest_gather_plan,
	    .decide = plan_tasks,
	},
	{
	    .name = "settings",
	    .summary = "check a tc-run plan, and print what holds for the whole run",
	    .synopsis = "[FILE]",
	    .fields = tasks_fields,
	    .prints =
		PLAN_SETTINGS " taskIds taskHashes taskClasses waves maskedTaskHashes maskedRunId",
	    .settings = "LOKI_RECOVERY_MAX_ATTEMPTS LOKI_RECOVERY_MAX_SECONDS",
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .gather = manifest_gather_plan,
	    .decide = plan_settings,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	return filter_main(&(struct program){ "tc-manifest", verbs }, argc, argv);
}
