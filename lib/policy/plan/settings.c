#include "policy/plan/settings.h"

#include <string.h>

#include "base/setting.h"
#include "base/text.h"
#include "policy/defaults.h"
#include "policy/manifest/scope.h"
#include "policy/plan/plan.h"
#include "policy/plan/run_name.h"

static const struct {
	const char *name;
	const char *setting;
	double otherwise;
	bool may_be_zero;
} limits[] = {
	{ "maxAttempts", "LOKI_RECOVERY_MAX_ATTEMPTS", DEFAULT_MAX_ATTEMPTS },
	{ "maxSeconds", "LOKI_RECOVERY_MAX_SECONDS", DEFAULT_MAX_SECONDS },
	{ "maxCalls", NULL, DEFAULT_MAX_CALLS },
	{ "backoffSeconds", NULL, DEFAULT_BACKOFF_SECONDS, true },
};

/* tc-run reports its own commands as checks with these names. */
static const char reserved_checks[] = "setup repair task-check";

static bool
is_inside(const char *path)
{
	auto_free char *normal = path_normalised(path);

	return normal && !among(normal, ". .git") && !starts_with(normal, ".git/");
}

static bool
check_gate(const json_t *gate, struct status *status)
{
	json_auto_t *seen = json_object();

	if (gate && !json_array_size(gate))
		return bad_input(
		    status, "no check: list one, or leave it out to have it discovered");
	each_item (check, gate) {
		const char *name = get_string(check, "name");

		if (!check_id("name", name, status))
			return false;
		if (among(name, reserved_checks) || get(seen, name))
			return bad_input(status, "the name \"%s\" is %s: choose another", name,
			    get(seen, name) ? "repeated" : "reserved");
		if (says_nothing(get_string(check, "cmd")))
			return bad_input(status, "%s: cmd is empty: expected a command", name);
		if (get_number(check, "timeoutSeconds", 1) <= 0)
			return bad_input(status, "%s: timeoutSeconds: expected more than 0", name);
		if (get(check, "report") && !is_inside(get_string(check, "report")))
			return bad_input(status,
			    "%s: report: expected a relative path inside the checkout, with no \"..\"",
			    name);
		put_flag(seen, name, true);
	}
	return true;
}

static bool
add_gate(json_t *run, const json_t *plan, const json_t *request, struct status *status)
{
	json_t *command = get(request, "gateCommand");

	put(run, "gate", get(plan, "gate"));
	if (command)
		put_new(run, "gate", json_pack("[{ss sO}]", "name", "test", "cmd", command));
	return check_gate(get(run, "gate"), status) || status_locate(status, "gate");
}

static bool
add_copies(json_t *run, const json_t *plan, struct status *status)
{
	put_new(run, "copy", json_array());
	each_item (path, get(plan, "copy")) {
		auto_free char *normal = path_normalised(json_string_value(path));

		if (!is_inside(json_string_value(path)))
			return bad_input(status,
			    "copy: \"%.200s\": expected a relative path inside the checkout, with no "
			    "\"..\"",
			    json_string_value(path));
		push_string(get(run, "copy"), normal);
	}
	return true;
}

static bool
add_limits(json_t *run, const json_t *plan, const json_t *request, struct status *status)
{
	put_new(run, "limits", json_object());
	for (size_t i = 0; i < COUNT(limits); i++) {
		const json_t *given = get(get(plan, "limits"), limits[i].name);
		double value = given ? json_number_value(given) : limits[i].otherwise;

		if (!given && limits[i].setting)
			value = setting_positive(request, limits[i].setting, value, status);
		if (value <= 0 && !limits[i].may_be_zero)
			return bad_input(
			    status, "limits: %s: expected more than 0", limits[i].name);
		put_number(get(run, "limits"), limits[i].name, value);
	}
	/* The scheduler supplies this default, so that older recorded answers still replay. */
	copy_members(get(run, "limits"), get(plan, "limits"), "maxOutageSeconds");
	return true;
}

void
put_list(json_t *to, const json_t *from, const char *key)
{
	put_new(to, key, get(from, key) ? json_incref(get(from, key)) : json_array());
}

/* Keys that the plan does not set are left out, so that older recorded answers still replay. */
static bool
add_sharing(json_t *run, const json_t *plan, const json_t *request, struct status *status)
{
	const char *context = get_string(plan, "context"), *path = get_string(request, "planPath");
	json_t *shared = shared_paths(plan, status);
	auto_buf struct buf text = { 0 };

	if (!shared)
		return false;
	if (get(plan, "format") && path && !equal(path, "-"))
		buf_printf(&text,
		    "The task is one item of %s, and documents that it cites may be beside that "
		    "file. Do only this item, and leave that file as it is.",
		    path);
	if (!says_nothing(context))
		buf_printf(&text, "%s%s", text.length ? "\n\n" : "", context);
	if (text.length)
		put_new(run, "context", string_from_buf(&text));
	if (json_array_size(shared))
		put(run, "sharedPaths", shared);
	json_decref(shared);
	copy_members(run, plan, "overlap");
	return true;
}

/* Many imported files are called tasks.md, so the folders in a relative path are part of the id. */
static char *
default_run_id(const json_t *plan, const json_t *request)
{
	const char *name = get_string(request, "planName"), *format = get_string(plan, "format");
	const char *path = get_string_or(request, "planPath", name);

	if (!format)
		return id_from_file_name(name ? name : "plan");
	if (!path || equal(path, "-"))
		return id_from_file_name(format);
	if (starts_with(path, "/") || starts_with(path, "../"))
		return id_from_file_name(basename(path));
	return id_from_path(path);
}

json_t *
run_settings(const json_t *plan, const json_t *request, struct status *status)
{
	auto_free char *named = default_run_id(plan, request);
	const char *run_id = get_string_or(request, "runId", get_string_or(plan, "runId", named));
	json_auto_t *run = json_object();

	put_string(run, "runId", run_id);
	put(run, "setup", get(plan, "setup"));
	put(run, "repair", get(plan, "repair"));
	if (!check_id("runId", run_id, status) || !add_copies(run, plan, status))
		return NULL;
	put_list(run, plan, "writable");
	if (!add_gate(run, plan, request, status))
		return NULL;
	put_flag(run, "allowRedBase", get_flag(plan, "allowRedBase"));
	copy_members(run, plan, EVIDENCE_KEYS);
	if (!add_limits(run, plan, request, status) || !add_sharing(run, plan, request, status))
		return NULL;
	return json_incref(run);
}
