#include "verb/park/dispatch.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/instant.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/park.h"
#include "sys/clock.h"
#include "sys/environment.h"
#include "sys/file.h"
#include "sys/folder.h"

enum {
	USUAL_TIMEOUT = 3600,
	GRACE_SECONDS = 5,
	TIMED_OUT = 124,
	EVIDENCE_BYTES = 500,
};

static const struct field binding_fields[] = {
	{ "wrapper", FIELD_STRING, true },
	{ "path", FIELD_STRING },
	{ "model", FIELD_STRING },
	{ "provider", FIELD_STRING },
	{ "timeout", FIELD_NUMBER },
	{ "env", FIELD_OBJECT },
	{ "writable", FIELD_STRINGS },
	{ 0 },
};

const struct field dispatch_fields[] = {
	{ "binding", FIELD_OBJECT, .members = binding_fields },
	{ "cwd", FIELD_STRING },
	{ "promptFile", FIELD_STRING },
	{ "stdoutFile", FIELD_STRING },
	{ "stderrFile", FIELD_STRING },
	{ "boundary", FIELD_STRING },
	{ "protect", FIELD_STRINGS },
	{ "writable", FIELD_STRINGS },
	{ "seatName", FIELD_STRING },
	{ "attempt", FIELD_COUNT },
	{ "timeout", FIELD_NUMBER },
	{ "graceSeconds", FIELD_NUMBER },
	{ "once", FIELD_FLAG, .option = "--once" },
	{ "initialParkCount", FIELD_COUNT },
	{ "maxParks", FIELD_COUNT },
	PARKING_FIELDS,
	{ 0 },
};

/* A relative path is from our folder, or else the installed presets; never from the workspace. */
static json_t *
program_path(const char *name)
{
	auto_free char *here = path_absolute(name), *presets = path_installed("presets");
	auto_free char *shipped = xformat("%s/%s", presets, name);

	if (!strchr(name, '/'))
		return string_new(name);
	return string_new(access(here, F_OK) != 0 && access(shipped, F_OK) == 0 ? shipped : here);
}

static json_t *
command_of(const struct call *call, const json_t *binding, struct status *status)
{
	const char *program = get_string_or(binding, "path", get_string(binding, "wrapper"));
	char **words = call->command;
	json_t *argv;

	if (words && *words)
		program = *words++;
	if (!program)
		return bad_input(
		    status, "binding is missing: give one, or the wrapper as -- COMMAND");
	argv = json_pack("[o]", program_path(program));
	while (words && *words)
		push_string(argv, *words++);
	return argv;
}

static char *
provider_of(const json_t *binding, const json_t *argv)
{
	const char *name = basename(json_string_value(json_array_get(argv, 0)));
	const char *dot = strrchr(name, '.');

	if (get(binding, "provider"))
		return xstrdup(get_string(binding, "provider"));
	return xstrndup(name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

static json_t *
contract_environment(const json_t *request, const struct child *child, const char *result_file)
{
	const json_t *binding = get(request, "binding");
	json_t *env = environment_for_agent(child->boundary, child->cwd);
	auto_free char *attempt = xformat("%lld", get_integer(request, "attempt", 1));

	each_member (name, value, get(binding, "env"))
		if (json_is_string(value))
			put(env, name, value);
	put_string(env, "TC_SEAT",
	    get_string_or(request, "seatName", child->observer ? "reviewer" : "coder"));
	put_string(env, "TC_MODEL", get_string_or(binding, "model", ""));
	put_string(env, "TC_TASK", get_string_or(request, "taskId", ""));
	put_string(env, "TC_ATTEMPT", attempt);
	put_string(env, "TC_READ_ONLY", child->observer ? "1" : "0");
	put_string(env, "TC_BOUNDARY", boundary_name(child->boundary->kind));
	put_string(env, "TC_RESULT", result_file);
	if (clock_is_virtual())
		put_string(env, "TC_NOW", instant_format(clock_now()).iso);
	return env;
}

/* The agent could have left a pipe or a link there, or anything at all in it. */
static json_t *
take_report(const char *path, struct status *status)
{
	struct status ignored;
	struct stat info;
	bool written = lstat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0;
	json_t *report = written ? file_read_json(path, &ignored) : NULL;

	if ((written && !json_is_object(report)) ||
	    (get(report, "costUsd") && get_number(report, "costUsd", -1) < 0))
		snprintf(status->message, sizeof(status->message),
		    "the call is unpriced: TC_RESULT has to hold a JSON object, with costUsd a number");
	remove_tree(path);
	return report;
}

/* The wrapper's own, else the last line of its log. */
static json_t *
evidence_of(const json_t *report, const char *log)
{
	auto_buf struct buf tail = { 0 }, masked = { 0 };
	const char *line = get_string(report, "evidence");
	struct status ignored;
	struct stat info;

	if (!line && log && stat(log, &info) == 0 && S_ISREG(info.st_mode) &&
	    file_read_tail(log, (size_t)8 * EVIDENCE_BYTES, &tail, &ignored)) {
		while (tail.length && isspace((unsigned char)tail.data[tail.length - 1]))
			buf_resize(&tail, tail.length - 1);
		line = strrchr(tail.data, '\n') ? strrchr(tail.data, '\n') + 1 : tail.data;
	}
	if (!line || !*line)
		return NULL;
	add_masked(&masked, line, strlen(line));
	buf_resize(&masked, masked.length < EVIDENCE_BYTES ? masked.length : EVIDENCE_BYTES);
	return string_from_buf(&masked);
}

/* Over the calls that a park divides, cost and time add up. */
static bool
call_once(const json_t *request, struct child child, json_t *result, struct status *status)
{
	auto_free char *result_file = xformat("%s/result", child.boundary->scratch);
	json_auto_t *env = contract_environment(request, &child, result_file), *report = NULL;
	struct child_result ran;
	double reset;
	int code;

	child.env = env;
	if (!child_run(&child, &ran, status))
		return false;
	report = take_report(result_file, status);
	code = ran.timed_out ? TIMED_OUT : ran.exit_code;
	put_string(result, "outcome", code ? "failed" : "passed");
	put_number(result, "exitCode", code);
	put_flag(result, "timedOut", ran.timed_out);
	put_string(result, "failureClass",
	    ran.timed_out ? "timeout"
		: code    ? park_failure_class(code, get_string(report, "failureClass"))
			  : NULL);
	put_string(result, "resetAt",
	    code && instant_from_json(get(report, "resetAt"), &reset) ? instant_format(reset).iso
								      : NULL);
	if (get_number(report, "costUsd", -1) >= 0)
		put_number(result, "costUsd",
		    get_number(result, "costUsd", 0) + get_number(report, "costUsd", 0));
	put_new(result, "evidence", code ? evidence_of(report, child.stderr_file) : NULL);
	put_number(result, "seconds", get_number(result, "seconds", 0) + ran.seconds);
	return true;
}

static bool
call_and_park(const struct call *call, const json_t *request, const struct child *child,
    json_t *result, struct status *status)
{
	auto_free char *provider = provider_of(get(request, "binding"), child->argv);

	while (call_once(request, *child, result, status)) {
		json_auto_t *question = json_copy(result), *answer = NULL;
		struct status ignored;

		copy_members(question, request, "maxParks");
		put_string(question, "now", instant_format(clock_now()).iso);
		answer = park_decide(question, &ignored);
		if (get_flag(request, "once") || member_is(answer, "action", "proceed"))
			return true;
		if (!member_is(answer, "action", "park")) {
			copy_members(result, answer, "reason");
			return true;
		}
		copy_members(result, answer, "parkCount");
		if (!parking_wait(call, request,
			(struct park){ provider, get_instant(result, "resetAt", 0),
			    clock_now() + get_number(answer, "waitSeconds", 0),
			    get_integer(answer, "parkCount", 0) },
			status))
			return false;
	}
	return false;
}

json_t *
dispatch(const struct call *call, const json_t *request, struct observer *observer,
    struct status *status)
{
	const json_t *binding = get(request, "binding");
	const char *prompt_file = get_string(request, "promptFile");
	const char *out = get_string(request, "stdoutFile"),
		   *err = get_string(request, "stderrFile");
	json_auto_t *argv = command_of(call, binding, status), *writable = json_array();
	json_auto_t *result = json_pack("{ss sn sn sn sn sn sn}", "kind", "result", "outcome",
	    "exitCode", "timedOut", "failureClass", "resetAt", "costUsd");
	auto_free char *cwd = argv ? real_folder(get_string_or(request, "cwd", "."), status) : NULL;
	auto_buf struct buf prompt = { 0 };
	struct boundary boundary;
	struct child child = { argv, NULL, cwd, &prompt, out, equal(out, err) ? out : err,
		get_number(request, "timeout", get_number(binding, "timeout", USUAL_TIMEOUT)),
		get_number(request, "graceSeconds", GRACE_SECONDS), &boundary, observer };
	bool ran;

	if (!cwd || (prompt_file && !file_read(prompt_file, REQUEST_LIMIT, &prompt, status)))
		return NULL;
	parking_start_clock(request);
	json_array_extend(writable, get(binding, "writable"));
	json_array_extend(writable, get(request, "writable"));
	ran = boundary_open(&boundary, cwd, observer, writable, request, status);
	put_string(result, "boundary", boundary_name(boundary.kind));
	put_number(result, "parkCount", get_number(request, "initialParkCount", 0));
	if (ran && observer && !boundary.kind)
		put_string(result, "outcome", "failed");
	else
		ran = ran && call_and_park(call, request, &child, result, status);
	boundary_close(&boundary);
	if (!ran)
		return NULL;
	status->code = member_is(result, "outcome", "passed") ? EXIT_YES : EXIT_NO;
	return json_incref(result);
}
