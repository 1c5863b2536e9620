/* tc-seat: who does the work, who reviews it, and what they are told. */
#include "filter/filter.h"
#include "policy/seat/binding.h"
#include "policy/seat/cli.h"
#include "policy/seat/fallback.h"
#include "policy/seat/preset.h"
#include "policy/seat/prompt.h"
#include "policy/seat/reviewer.h"
#include "sys/file.h"
#include "verb/seat/preset_file.h"
#include "verb/seat/roster.h"

/* clang-format off */
#define PRESET_FIELD { "preset", FIELD_ANY, .option = "--preset" }
#define ROUTE_FIELDS { "tier", FIELD_STRING, .choices = TIER_WORDS }, { "model", FIELD_STRING }
/* clang-format on */

static const struct field binding_members[] = {
	{ "wrapper", FIELD_STRING, .required = true },
	{ "model", FIELD_STRING },
	{ "provider", FIELD_STRING },
	{ "path", FIELD_STRING },
	{ "timeout", FIELD_NUMBER },
	{ "env", FIELD_OBJECT },
	{ "writable", FIELD_STRINGS },
	{ "probe", FIELD_FLAG },
	{ 0 },
};

static const struct field chain_fields[] = {
	PRESET_FIELD,
	{ "seatName", FIELD_STRING, .required = true },
	ROUTE_FIELDS,
	{ "failureKind", FIELD_STRING },
	{ "wrapperPaths", FIELD_OBJECT },
	{ 0 },
};

static const struct field reviewer_fields[] = {
	PRESET_FIELD,
	{ "coderBinding", FIELD_OBJECT, .required = true, .members = binding_members },
	{ "authors", FIELD_OBJECTS, .members = binding_members },
	{ "healthyBindings", FIELD_OBJECTS, .members = binding_members },
	{ "unhealthyBindings", FIELD_OBJECTS, .members = binding_members },
	ROUTE_FIELDS,
	{ "wrapperPaths", FIELD_OBJECT },
	{ 0 },
};

static const struct field binding_fields[] = {
	PRESET_FIELD,
	{ "seatName", FIELD_STRING, .required = true },
	{ "binding", FIELD_OBJECT, .required = true, .members = binding_members },
	ROUTE_FIELDS,
	{ "wrapperPaths", FIELD_OBJECT },
	{ 0 },
};

static const struct field identity_fields[] = {
	{ "binding", FIELD_OBJECT, .required = true, .members = binding_members },
	{ "model", FIELD_STRING },
	{ 0 },
};

static const struct field check_members[] = {
	{ "name", FIELD_STRING },
	{ "cmd", FIELD_STRING, .required = true },
	{ 0 },
};

static const struct field account_members[] = {
	{ "taskId", FIELD_STRING, .required = true },
	{ "account", FIELD_STRING },
	{ 0 },
};

static const struct field attention_members[] = {
	{ "kind", FIELD_STRING, .required = true },
	{ "detail", FIELD_STRING },
	{ 0 },
};

static const struct field prompt_fields[] = {
	{ "seatName", FIELD_STRING },
	{ "prompt", FIELD_STRING, .required = true },
	{ "paths", FIELD_STRINGS },
	{ "sharedPaths", FIELD_STRINGS },
	{ "context", FIELD_STRING },
	{ "acceptance", FIELD_STRING },
	{ "check", FIELD_STRING },
	{ "targets", FIELD_STRINGS },
	{ "allowFewerTests", FIELD_FLAG },
	{ "protectTests", FIELD_FLAG },
	{ "requireTest", FIELD_FLAG },
	{ "gate", FIELD_OBJECTS, .members = check_members },
	{ "brief", FIELD_TEXT },
	{ "briefFile", FIELD_STRING },
	{ "diff", FIELD_TEXT },
	{ "diffFile", FIELD_STRING },
	{ "log", FIELD_TEXT, .tail = LOG_TAIL },
	{ "logFile", FIELD_STRING },
	{ "resumed", FIELD_FLAG },
	{ "failure", FIELD_OBJECT },
	{ "hint", FIELD_STRING },
	{ "claim", FIELD_STRING },
	{ "account", FIELD_STRING },
	{ "accounts", FIELD_OBJECTS, .members = account_members },
	{ "attention", FIELD_OBJECTS, .members = attention_members },
	{ "provenBy", FIELD_STRINGS },
	{ 0 },
};

static const struct field route_members[] = {
	ROUTE_FIELDS,
	{ 0 },
};

static const struct field routes_members[] = {
	{ "coder", FIELD_OBJECT, .members = route_members },
	{ "reviewer", FIELD_OBJECT, .members = route_members },
	{ "fixer", FIELD_OBJECT, .members = route_members },
	{ 0 },
};

static const struct field roster_fields[] = {
	PRESET_FIELD,
	{ "routes", FIELD_OBJECT, .members = routes_members },
	{ 0 },
};

static const struct field check_fields[] = {
	PRESET_FIELD,
	{ 0 },
};

static bool
gather_preset(const struct call *call, json_t *request, struct status *status)
{
	(void)call;
	return preset_gather(request, status);
}

/* A request that lists its own candidates needs no preset. */
static bool
gather_reviewers(const struct call *call, json_t *request, struct status *status)
{
	if (get(request, "healthyBindings") && !get(request, "preset") && !preset_default())
		return true;
	return gather_preset(call, request, status);
}

static json_t *
check_one(const json_t *preset, struct status *status)
{
	json_auto_t *request = json_pack("{sO}", "preset", preset);

	if (!preset_gather(request, status))
		return NULL;
	if (!preset_check_chains(get(request, "preset"), status))
		return status_locate(
		    status, "%s", json_is_string(preset) ? json_string_value(preset) : "preset");
	return json_pack("{sO? sb}", "name", get_path(request, "preset.name"), "valid", true);
}

/* A bad preset does not keep the others from being checked. */
static json_t *
check_presets(const struct call *call, const json_t *request, struct status *status)
{
	json_auto_t *presets = json_copy(call->arguments);
	json_t *lines;

	if (get(request, "preset"))
		json_array_append(presets, get(request, "preset"));
	if (!json_array_size(presets))
		return bad_input(status, "nothing to check: name a preset or its file");
	lines = json_array();
	each_item (preset, presets) {
		struct status own = { 0 };
		json_t *line = check_one(preset, &own);

		if (!line) {
			complain("%s", own.message);
			line = json_pack("{so}", "error", string_new(own.message));
		}
		json_array_append_new(lines, line);
		status->code = own.code > status->code ? own.code : status->code;
	}
	return lines;
}

static json_t *
roster(const struct call *call, const json_t *request, struct status *status)
{
	(void)call;
	return preset_roster(request, status);
}

static json_t *
list_clis(const struct call *call, const json_t *request, struct status *status)
{
	(void)call, (void)request, (void)status;
	return preset_clis();
}

static json_t *
login(const struct call *call, const json_t *request, struct status *status)
{
	json_auto_t *settings = NULL;
	json_t *kept;

	(void)request;
	if (!call_argument(call, 0))
		return bad_input(status, "login needs the file of Claude Code's settings");
	if (!(settings = file_read_json(call_argument(call, 0), status)))
		return NULL;
	kept = json_object();
	copy_members(kept, settings, CLAUDE_LOGIN_SETTINGS);
	return kept;
}

static const struct verb verbs[] = {
	{
	    .name = "chain",
	    .summary = "list a seat's binding and its fallbacks, in order",
	    .fields = chain_fields,
	    .prints = "chain reason",
	    .gather = gather_preset,
	    .rules = 2,
	    .decide = chain_decide,
	},
	{
	    .name = "reviewer",
	    .summary = "choose a reviewer who did not write the change",
	    .fields = reviewer_fields,
	    .prints = "binding independent reason",
	    .gather = gather_reviewers,
	    .rules = 2,
	    .decide = reviewer_decide,
	},
	{
	    .name = "identity",
	    .summary = "print a binding's identity: its wrapper, model and provider",
	    .fields = identity_fields,
	    .prints = "wrapper model provider",
	    .decide = identity_decide,
	},
	{
	    .name = "binding",
	    .summary = "print the whole binding that an identity names",
	    .fields = binding_fields,
	    .prints = "binding",
	    .gather = gather_preset,
	    .decide = binding_decide,
	},
	{
	    .name = "prompt",
	    .summary = "print the prompt for the agent in a seat",
	    .fields = prompt_fields,
	    .rules = 2,
	    .decide = prompt_decide,
	},
	{
	    .name = "check",
	    .summary = "validate presets, including every chain of fallbacks",
	    .synopsis = "FILE...",
	    .fields = check_fields,
	    .prints = "name valid",
	    .input = INPUT_NONE,
	    .most_arguments = -1,
	    .act = check_presets,
	},
	{
	    .name = "roster",
	    .summary = "say which agents a run would use here, or why it cannot start",
	    .fields = roster_fields,
	    .prints = "name seats independent fallbackAfterParkSeconds meteredKeys",
	    .input = INPUT_NONE,
	    .gather = gather_preset,
	    .act = roster,
	},
	{
	    .name = "clis",
	    .summary = "say which agent CLIs are installed",
	    .prints = "cli installed",
	    .input = INPUT_NONE,
	    .act = list_clis,
	},
	{
	    .name = "login",
	    .summary = "print the settings that Claude Code needs in order to log in",
	    .synopsis = "FILE",
	    .prints = CLAUDE_LOGIN_SETTINGS,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .act = login,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	return filter_main(&(struct program){ "tc-seat", verbs }, argc, argv);
}
