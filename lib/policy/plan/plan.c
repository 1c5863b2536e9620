#include "policy/plan/plan.h"

#include <string.h>

#include "base/containers.h"
#include "base/document.h"
#include "base/field.h"
#include "base/text.h"
#include "policy/defaults.h"
#include "policy/manifest/scope.h"
#include "policy/plan/identity.h"
#include "policy/plan/run_name.h"
#include "policy/plan/settings.h"
#include "policy/plan/waves.h"

static const struct field check_fields[] = {
	{ "name", FIELD_STRING, true },
	{ "cmd", FIELD_STRING, true },
	{ "timeoutSeconds", FIELD_NUMBER },
	{ "report", FIELD_STRING },
	{ 0 },
};

static const struct field limit_fields[] = {
	{ "maxAttempts", FIELD_COUNT },
	{ "maxSeconds", FIELD_NUMBER },
	{ "maxCalls", FIELD_COUNT },
	{ "backoffSeconds", FIELD_NUMBER },
	{ "maxOutageSeconds", FIELD_NUMBER },
	{ 0 },
};

static const struct field task_fields[] = {
	{ "id", FIELD_STRING, true },
	{ "prompt", FIELD_STRING, true },
	{ "title", FIELD_STRING },
	{ "context", FIELD_STRING },
	{ "paths", FIELD_STRINGS },
	{ "acceptance", FIELD_STRING },
	{ "check", FIELD_STRING },
	{ "targets", FIELD_STRINGS },
	{ "risk", FIELD_STRING },
	{ "taskClass", FIELD_STRING },
	{ "blockedBy", FIELD_STRINGS },
	{ "after", FIELD_STRINGS },
	{ "allowFewerTests", FIELD_FLAG },
	{ "allowMarkers", FIELD_FLAG },
	{ "evidence", FIELD_FLAG },
	{ "protectTests", FIELD_FLAG },
	{ "requireTest", FIELD_FLAG },
	{ 0 },
};

static const struct field plan_fields[] = {
	{ "schema_version", FIELD_COUNT },
	{ "runId", FIELD_STRING },
	{ "format", FIELD_STRING },
	{ "context", FIELD_STRING },
	{ "sharedPaths", FIELD_STRINGS },
	{ "overlap", FIELD_STRING, .choices = "wait merge" },
	{ "setup", FIELD_STRING },
	{ "repair", FIELD_STRING },
	{ "copy", FIELD_STRINGS },
	{ "writable", FIELD_STRINGS },
	{ "gate", FIELD_OBJECTS, .members = check_fields },
	{ "allowRedBase", FIELD_FLAG },
	{ "evidence", FIELD_FLAG },
	{ "protectTests", FIELD_FLAG },
	{ "requireTest", FIELD_FLAG },
	{ "limits", FIELD_OBJECT, .members = limit_fields },
	{ "tasks", FIELD_OBJECTS, true, .members = task_fields },
	{ 0 },
};

/* Unknown keys are refused here because only the text can give the line that they are on. */
json_t *
plan_parse(const struct buf *text, struct status *status)
{
	json_auto_t *plan = parse_document(buf_string(text), text->length, status);

	if (!plan)
		return NULL;
	if (get_integer(plan, "schema_version", 1) != 1 ||
	    fields_check_strictly(plan_fields, plan, status))
		return json_incref(plan);
	locate_unknown_key(plan, text, status);
	if (!get(plan, "tasks"))
		status_locate(
		    status, "not a plan, nor from Task Master, ralph, beads or gh issue list");
	return NULL;
}

static json_t *
entry_of_prompt(const json_t *request)
{
	auto_free char *id = id_from_prompt(get_string(request, "prompt"));
	json_t *entry = json_pack("{ss}", "id", id);

	copy_members(entry, request, "prompt paths");
	return entry;
}

/* A run of a single prompt is named after its task's id and hash. */
static json_t *
run_id_of_prompt(const json_t *entry, struct digest hash)
{
	return json_sprintf("%s-%.8s", get_string(entry, "id"), hash.hex);
}

static json_t *
plan_of_prompt(const json_t *request)
{
	json_t *entry = entry_of_prompt(request);

	return json_pack("{so s[o]}", "runId",
	    run_id_of_prompt(entry, identity_hash(entry, request)), "tasks", entry);
}

json_t *
plan_whole_hashes(const json_t *request)
{
	json_auto_t *plan =
	    get(request, "prompt") ? plan_of_prompt(request) : json_incref(get(request, "plan"));

	return identities_whole_hashes(plan);
}

static json_t *
plan_of(const json_t *request, struct status *status)
{
	json_t *plan = get(request, "plan");

	if (!plan == !get(request, "prompt") || (plan && get(request, "paths")))
		return bad_input(status, "give either a plan, or prompt= and paths+= for one task");
	if (!plan)
		return plan_of_prompt(request);
	if (get_integer(plan, "schema_version", 1) != 1)
		return bad_input(status, "schema_version: this release reads only 1");
	return fields_check_strictly(plan_fields, plan, status) ? json_incref(plan) : NULL;
}

static const char *
text_or(const json_t *entry, const char *key, const char *otherwise)
{
	return says_nothing(get_string(entry, key)) ? otherwise : get_string(entry, key);
}

static void
put_hashes(json_t *task, const json_t *entry, const json_t *plan, const json_t *request)
{
	json_auto_t *identity = identity_of(entry, plan);

	put_string(task, "taskHash", identity_hash(identity, request).hex);
	if (get(get(request, "wholeHashes"), get_string(entry, "id")))
		put_string(task, "maskedTaskHash", identity_masked_hash(identity).hex);
}

/* The plan's context comes first, and then the task's own. */
static void
put_context(json_t *task, const json_t *entry, const json_t *run)
{
	const char *shared = get_string(run, "context"), *own = text_or(entry, "context", NULL);
	auto_free char *both = shared && own ? xformat("%s\n\n%s", shared, own) : NULL;

	if (own)
		put_string(task, "context", both ? both : own);
}

static json_t *
filled_task(const json_t *entry, const json_t *plan, const json_t *run, const json_t *request,
    struct status *status)
{
	const char *id = get_string(entry, "id"), *prompt = get_string(entry, "prompt");
	const char *title = text_or(entry, "title", NULL);
	json_t *task, *scopes;

	if (!check_id("id", id, status))
		return status_locate(status, "tasks");
	if (says_nothing(prompt))
		return bad_input(status, "task %s: the prompt is empty: say what to do", id);
	if (title && strpbrk(title, "\r\n"))
		return bad_input(status, "task %s: title: expected one line", id);
	scopes = get(entry, "paths") ? scopes_normalised(get(entry, "paths"), status)
				     : json_pack("[s]", ".");
	if (!scopes)
		return status_locate(status, "task %s", id);
	task = json_pack("{ss ss sO}", "id", id, "taskId", id, "runId", get(run, "runId"));
	if (title)
		put_string(task, "title", title);
	put_string(task, "prompt", prompt);
	put_new(task, "paths", scopes);
	put_string(task, "acceptance", text_or(entry, "acceptance", prompt));
	put_string(task, "check", text_or(entry, "check", NULL));
	put_list(task, entry, "targets");
	put_string(task, "risk", text_or(entry, "risk", "unknown"));
	put_string(task, "taskClass", text_or(entry, "taskClass", DEFAULT_TASK_CLASS));
	put_list(task, entry, "blockedBy");
	copy_members(task, entry, "after");
	put_flag(task, "allowFewerTests", get_flag(entry, "allowFewerTests"));
	if (get_flag(entry, "allowMarkers"))
		put_flag(task, "allowMarkers", true);
	put(task, "wave", NULL);
	put_hashes(task, entry, plan, request);
	each_member (key, value, run)
		put(task, key, value);
	copy_members(task, entry, EVIDENCE_KEYS);
	put_context(task, entry, run);
	return task;
}

/*
 * Returns an array of waves, each an array of tasks in written order, and sets *run to the
 * run's settings, which the caller releases even on failure.
 */
static json_t *
read_plan(const json_t *request, json_t **run, struct status *status)
{
	json_auto_t *plan = plan_of(request, status), *tasks = json_array();
	json_t *waves;

	if (!plan || !(*run = run_settings(plan, request, status)))
		return NULL;
	if (!json_array_size(get(plan, "tasks")))
		return bad_input(
		    status, "tasks: there are none: give one, with an id and a prompt");
	each_item (entry, get(plan, "tasks"))
		if (json_array_append_new(tasks, filled_task(entry, plan, *run, request, status)) !=
		    0)
			return NULL;
	if (!waves_assign(tasks, "id", "task", status))
		return NULL;
	waves = json_array();
	each_item (task, tasks) {
		size_t wave = (size_t)get_integer(task, "wave", 0);

		while (json_array_size(waves) <= wave)
			json_array_append_new(waves, json_array());
		json_array_append(json_array_get(waves, wave), task);
	}
	return waves;
}

json_t *
plan_checked(const json_t *request, struct status *status)
{
	json_auto_t *run = NULL, *waves = NULL;

	/* Only an imported plan has notes, and the importer has made these checks already. */
	if (get(request, "notes"))
		return plan_of(request, status);
	waves = read_plan(request, &run, status);
	return waves ? plan_of(request, status) : NULL;
}

json_t *
plan_tasks(const json_t *request, struct status *status)
{
	json_auto_t *run = NULL, *waves = read_plan(request, &run, status);
	json_t *tasks = waves ? json_array() : NULL;

	each_item (wave, waves)
		json_array_extend(tasks, wave);
	return tasks;
}

/*
 * Adds the run id and the task hashes that the first release would have computed, where they
 * differ, so that its journals can still be resumed.
 */
static void
add_masked_names(json_t *run, const json_t *waves, const json_t *request)
{
	json_auto_t *hashes = json_object();

	each_item (wave, waves)
		each_item (task, wave)
			if (get(task, "maskedTaskHash"))
				put(hashes, get_string(task, "id"), get(task, "maskedTaskHash"));
	if (!json_object_size(hashes))
		return;
	put(run, "maskedTaskHashes", hashes);
	if (get(request, "prompt") && !get(request, "runId")) {
		json_auto_t *entry = entry_of_prompt(request);

		put_new(run, "maskedRunId", run_id_of_prompt(entry, identity_masked_hash(entry)));
	}
}

json_t *
plan_settings(const json_t *request, struct status *status)
{
	json_auto_t *run = NULL, *waves = read_plan(request, &run, status);

	if (!waves)
		return NULL;
	put_new(run, "taskIds", json_array());
	put_new(run, "taskHashes", json_object());
	put_new(run, "taskClasses", json_array());
	put_new(run, "waves", json_array());
	each_item (wave, waves) {
		auto_buf struct buf ids = { 0 };

		each_item (task, wave) {
			buf_printf(&ids, "%s%s", ids.length ? " " : "", get_string(task, "id"));
			json_array_append(get(run, "taskIds"), get(task, "id"));
			put(get(run, "taskHashes"), get_string(task, "id"), get(task, "taskHash"));
			push_once(get(run, "taskClasses"), get(task, "taskClass"));
		}
		push_string(get(run, "waves"), buf_string(&ids));
	}
	add_masked_names(run, waves, request);
	put_flag(run, "discoversSetup", !get(run, "setup"));
	copy_members(run, get(request, "plan"), "format");
	copy_members(run, request, "notes");
	return json_incref(run);
}
