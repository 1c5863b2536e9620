#include "verb/review/gate.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "sys/child.h"
#include "sys/environment.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/tree_guard.h"

enum {
	GRACE_SECONDS = 1,
};

static const struct field check_fields[] = {
	{ "name", FIELD_STRING, true },
	{ "cmd", FIELD_STRING, true },
	{ "timeoutSeconds", FIELD_NUMBER },
	{ 0 },
};

const struct field gate_fields[] = {
	{ "cwd", FIELD_STRING },
	{ "gate", FIELD_OBJECTS, .members = check_fields },
	{ "only", FIELD_STRINGS },
	{ "check", FIELD_STRING },
	{ "name", FIELD_STRING },
	{ "cmd", FIELD_STRING },
	{ "outputDir", FIELD_STRING },
	{ "boundary", FIELD_STRING },
	{ "protect", FIELD_STRINGS },
	{ "writable", FIELD_STRINGS },
	{ "keep", FIELD_FLAG },
	{ "keepIgnored", FIELD_FLAG },
	{ 0 },
};

static void
add_check(json_t *checks, const char *name, const char *command)
{
	if (command && *command)
		json_array_append_new(checks,
		    json_pack("{so so}", "name", string_new(name), "cmd", string_new(command)));
}

/* Choosing no check at all is an error, because an empty gate would count as green. */
static json_t *
chosen_checks(const json_t *request, struct status *status)
{
	json_auto_t *all = json_array(), *chosen = json_array(), *names = json_array();
	const json_t *only = get(request, "only");

	json_array_extend(all, get(request, "gate"));
	/* A task's line may have its own `check`, which is not run if `cmd` is given. */
	if (get(request, "cmd"))
		add_check(all, get_string_or(request, "name", "test"), get_string(request, "cmd"));
	else
		add_check(all, "task-check", get_string(request, "check"));
	each_item (check, all) {
		if (array_holds(names, get(check, "name")))
			return bad_input(
			    status, "gate: two checks are named %.80s", get_string(check, "name"));
		json_array_append(names, get(check, "name"));
		if (!json_array_size(only) || array_holds(only, get(check, "name")))
			json_array_append(chosen, check);
	}
	each_item (name, only)
		if (!array_holds(names, name))
			return bad_input(status, "only: the gate has no check named %.80s",
			    json_string_value(name));
	if (!json_array_size(chosen))
		return bad_input(status, "gate is missing: expected [{name, cmd}], or cmd=COMMAND");
	return json_incref(chosen);
}

static char *
output_file(const char *folder, size_t index, const char *name)
{
	auto_free char *plain = xstrndup(name, 64);

	for (char *letter = plain; *letter; letter++)
		if (!isalnum((unsigned char)*letter))
			*letter = '-';
	return xformat("%s/%zu-%s.log", folder, index + 1, plain);
}

static json_t *
run_check(const json_t *check, const struct boundary *boundary, struct gate_setting setting,
    const char *file, struct status *status)
{
	const char *cwd = setting.git.folder;
	json_auto_t *argv = json_pack("[ss O]", "/bin/sh", "-c", get(check, "cmd"));
	json_auto_t *env = environment_for_check(boundary, cwd);
	struct child child = { argv, env, cwd, NULL, file, file,
		get_number(check, "timeoutSeconds", GATE_USUAL_TIMEOUT), GRACE_SECONDS, boundary,
		setting.observer };
	json_auto_t *answer = NULL;
	struct child_result result;

	if (setting.witness)
		setting.witness->before(setting.witness, check, boundary, env);
	if (!child_run(&child, &result, status))
		return NULL;
	/* A check that timed out has failed, even if it exited with 0 on SIGTERM. */
	if (result.timed_out && result.exit_code == 0)
		result.exit_code = 124;
	answer = json_pack("{sO si sb so so so}", "name", get(check, "name"), "exitCode",
	    result.exit_code, "timedOut", result.timed_out, "outputFile", string_new(file), "root",
	    string_new(cwd), "seconds", number_new(result.seconds));
	if (setting.witness && !setting.witness->after(setting.witness, answer, status))
		return NULL;
	return json_incref(answer);
}

/*
 * New files are removed only at the end, so a check can use what an earlier one built.  `guard` is
 * NULL if nothing has to be undone.
 */
static json_t *
run_checks(const json_t *checks, const struct boundary *boundary, struct gate_setting setting,
    const char *logs, struct tree_guard *guard, struct status *status)
{
	json_auto_t *results = json_array();
	bool green = true;

	if (guard && !tree_guard_keep_copies(guard, status))
		return NULL;
	each_item (check, checks) {
		auto_free char *file = output_file(logs, check_index, get_string(check, "name"));
		json_t *result = run_check(check, boundary, setting, file, status);

		json_array_append_new(results, result);
		if ((guard && !tree_guard_restore(guard, status)) || !result)
			return NULL;
		green = green && get_integer(result, "exitCode", 1) == 0;
	}
	if (setting.keeping < GATE_KEEPS_NEW &&
	    !tree_guard_sweep(guard, setting.keeping == GATE_KEEPS_IGNORED, status))
		return NULL;
	status->code = green ? EXIT_YES : EXIT_NO;
	return json_pack("{sb ss sO}", "green", green, "boundary", boundary_name(boundary->kind),
	    "checks", results);
}

static char *
output_folder(const char *given, struct status *status)
{
	if (!given)
		return make_scratch(status);
	return make_folders(given, status) ? real_folder(given, status) : NULL;
}

json_t *
gate_run_in(const json_t *request, struct gate_setting setting, struct status *status)
{
	json_auto_t *checks = chosen_checks(request, status);
	auto_free char *cwd = checks ? real_folder(setting.git.folder, status) : NULL;
	auto_free char *logs = cwd ? output_folder(get_string(request, "outputDir"), status) : NULL;
	bool undoes =
	    setting.keeping < (json_array_size(checks) > 1 ? GATE_KEEPS_ALL : GATE_KEEPS_NEW);
	struct tree_guard guard = { 0 };
	struct boundary boundary;
	json_t *answer = NULL;

	if (!logs)
		return NULL;
	setting.git.folder = cwd;
	if (boundary_open(&boundary, cwd, false, get(request, "writable"), request, status)) {
		if (undoes)
			tree_guard_init(&guard, setting.git, logs);
		answer =
		    run_checks(checks, &boundary, setting, logs, undoes ? &guard : NULL, status);
		tree_guard_release(&guard);
	}
	boundary_close(&boundary);
	return answer;
}

json_t *
gate_run(const json_t *request, struct status *status)
{
	struct gate_setting setting = { { get_string_or(request, "cwd", ".") } };

	if (get_flag(request, "keep"))
		setting.keeping = GATE_KEEPS_ALL;
	else if (get_flag(request, "keepIgnored"))
		setting.keeping = GATE_KEEPS_IGNORED;
	return gate_run_in(request, setting, status);
}
