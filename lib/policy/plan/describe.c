#include "policy/plan/describe.h"

#include <stdlib.h>
#include <string.h>

#include "base/containers.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/manifest/scope.h"
#include "policy/plan/plan.h"

void
describe_line(json_t *lines, char *text)
{
	auto_buf struct buf masked = { 0 }, line = { 0 };

	/* Masking comes first, since an escaped control would hide where a secret starts. */
	add_masked(&masked, text, strlen(text));
	add_printable(&line, buf_string(&masked), masked.length);
	json_array_append_new(lines, string_from_buf(&line));
	free(text);
}

void
describe_command(json_t *lines, const char *owner, const char *command)
{
	for (size_t length; command && *command; command += length + (command[length] == '\n'))
		if ((length = strcspn(command, "\n")))
			describe_line(lines, xformat("%s: %.*s", owner, (int)length, command));
}

void
describe_commands(json_t *lines, const json_t *run, const json_t *tasks)
{
	describe_command(lines, "setup", get_string(run, "setup"));
	describe_command(lines, "repair", get_string(run, "repair"));
	each_item (check, get(run, "gate")) {
		describe_command(lines, "gate", get_string(check, "cmd"));
		if (get_flag(check, "optional"))
			push_string(
			    lines, "that check is dropped if it fails on the untouched tree");
	}
	each_item (task, tasks) {
		auto_free char *owner = xformat("check of %s", get_string(task, "id"));

		describe_command(lines, owner, get_string(task, "check"));
	}
}

void
describe_shared_paths(json_t *lines, const json_t *plan)
{
	each_item (path, get(plan, "sharedPaths"))
		describe_line(lines, xformat("every task may change %s", json_string_value(path)));
}

/*
 * The importer's notes about commands are dropped, because the run may use a different gate.
 * describe_commands() lists the commands that will really run.
 */
static void
add_notes(json_t *lines, const json_t *notes)
{
	each_item (note, notes)
		if (!starts_with(json_string_value(note), "gate: ") &&
		    !starts_with(json_string_value(note), "check of "))
			json_array_append(lines, note);
}

static void
add_spending(json_t *lines, const json_t *run, const json_t *request)
{
	auto_buf struct buf limits = { 0 }, keys = { 0 };

	each_member (name, value, get(run, "limits"))
		buf_printf(&limits, "%s%s %.15g", limits.length ? ", " : "", name,
		    json_number_value(value));
	if (get(request, "maxCost"))
		buf_printf(&limits, ", maxCost %.15g", get_number(request, "maxCost", 0));
	describe_line(lines, xformat("limits: %s", buf_string(&limits)));
	add_joined(&keys, get(request, "meteredKeys"), ", ");
	if (keys.length)
		describe_line(lines, xformat("metered keys that agents will use: %s", keys.data));
}

static json_t *
scopes_of_prompt(const json_t *request)
{
	struct status ignored;

	return get(request, "paths") ? scopes_normalised(get(request, "paths"), &ignored) : NULL;
}

json_t *
describe_paths(const json_t *request)
{
	json_auto_t *scopes = scopes_of_prompt(request);
	json_t *paths = json_array();

	each_item (copy, get_path(request, "plan.copy")) {
		auto_free char *path =
		    json_is_string(copy) ? path_normalised(json_string_value(copy)) : NULL;

		if (path)
			push_string(paths, path);
	}
	json_array_extend(paths, scopes);
	return paths;
}

static void
add_paths(json_t *lines, const json_t *run, const json_t *request)
{
	json_auto_t *scopes = scopes_of_prompt(request);
	const json_t *absent = get(request, "absent");

	each_item (path, get(run, "copy"))
		if (array_holds(absent, path))
			describe_line(lines,
			    xformat("copy: there is no %s in %s", json_string_value(path),
				get_string_or(request, "repo", "the checkout")));
	each_item (path, scopes)
		describe_line(lines,
		    xformat("it may %s %s", array_holds(absent, path) ? "create" : "change",
			json_string_value(path)));
}

json_t *
describe_decide(const json_t *request, struct status *status)
{
	json_auto_t *run = plan_settings(request, status);
	json_t *lines = run ? json_array() : NULL;

	if (!run)
		return NULL;
	add_notes(lines, get(run, "notes"));
	each_item (wave, get(run, "waves"))
		describe_line(lines, xformat("wave %zu: %s", wave_index, json_string_value(wave)));
	copy_members(run, request, "gate setup");
	describe_commands(lines, run, get_path(request, "plan.tasks"));
	add_spending(lines, run, request);
	add_paths(lines, run, request);
	return json_pack("{so}", "lines", lines);
}
