#include "verb/park/dispatch.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/park.h"
#include "sys/clock.h"
#include "sys/environment.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "verb/park/home.h"
#include "verb/park/report.h"

enum {
	USUAL_TIMEOUT = 3600,
	GRACE_SECONDS = 5,
	TIMED_OUT = 124,
	PROBE_TIMEOUT = 180,
};

#define PROBE_PROMPT "Use no tool, and answer with the one word OK.\n"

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
	{ "sessionId", FIELD_STRING },
	{ "maxCost", FIELD_NUMBER },
	{ "timeout", FIELD_NUMBER },
	{ "graceSeconds", FIELD_NUMBER },
	{ "once", FIELD_FLAG, .option = "--once" },
	{ "initialParkCount", FIELD_COUNT },
	{ "maxParks", FIELD_COUNT },
	PARKING_FIELDS,
	{ 0 },
};

/*
 * A relative path is resolved against our working directory, and then against the installed
 * presets.  It is never resolved against the workspace, which an agent can write.
 */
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

static bool
is_read_only(const json_t *request, const struct child *child)
{
	return child->observer || among(get_string(request, "seatName"), "probe planner");
}

/* The result is rounded to millionths of a dollar, so that it prints without rounding noise. */
static double
cost_left(const json_t *request, const json_t *result)
{
	double left = get_number(request, "maxCost", INFINITY) - get_number(result, "costUsd", 0);

	return fmax(round(left * 1e6), 0) / 1e6;
}

static json_t *
contract_environment(
    const json_t *request, const struct child *child, const json_t *so_far, const char *result_file)
{
	const json_t *binding = get(request, "binding");
	json_t *env = environment_for_agent(child->boundary, child->cwd);
	auto_free char *attempt = xformat("%lld", get_integer(request, "attempt", 1));
	auto_free char *cap = xformat("%.6f", cost_left(request, so_far));

	each_member (name, value, get(binding, "env"))
		if (json_is_string(value))
			put(env, name, value);
	put_string(env, "TC_SEAT",
	    get_string_or(request, "seatName", child->observer ? "reviewer" : "coder"));
	put_string(env, "TC_MODEL", get_string_or(binding, "model", ""));
	put_string(env, "TC_TASK", get_string_or(request, "taskId", ""));
	put_string(env, "TC_ATTEMPT", attempt);
	put_string(env, "TC_READ_ONLY", is_read_only(request, child) ? "1" : "0");
	put_string(env, "TC_BOUNDARY", boundary_name(child->boundary->kind));
	put_string(env, "TC_RESULT", result_file);
	put_string(env, "TC_SESSION",
	    get_string_or(so_far, "sessionId", get_string_or(request, "sessionId", "")));
	put_string(env, "TC_MAX_COST", get(request, "maxCost") ? cap : "");
	if (clock_is_virtual())
		put_string(env, "TC_NOW", instant_format(clock_now()).iso);
	return env;
}

/* Makes one call.  Its cost, tokens and time are added to those of earlier calls in `result`. */
static bool
call_once(const json_t *request, struct child child, json_t *result, struct status *status)
{
	auto_free char *result_file = xformat("%s/result", child.boundary->scratch);
	json_auto_t *env = contract_environment(request, &child, result, result_file),
		    *report = NULL;
	struct child_result ran;
	double reset;
	int code;

	child.env = env;
	if (!child_run(&child, &ran, status))
		return false;
	report = report_take(result_file, status);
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
	report_add_usage(result, report);
	put_new(result, "evidence", code ? report_evidence(report, child.stderr_file) : NULL);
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
		if (!cost_left(request, result)) {
			put_string(result, "reason", "cap_cost");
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

/*
 * The CLI's settings are protected only under bubblewrap.  Under Landlock, protecting a file would
 * also stop the CLI from creating files in the same folder.
 */
static bool
open_boundary(struct boundary *boundary, const json_t *request, const struct child *child,
    struct status *status)
{
	const json_t *binding = get(request, "binding");
	const char *wrapper = json_string_value(json_array_get(child->argv, 0));
	json_auto_t *own = json_copy((json_t *)request),
		    *writable = home_writable(wrapper, binding);
	json_auto_t *protect = NULL;
	enum boundary_kind kind;

	if (!among(get_string(own, "boundary"), "bwrap landlock")) {
		if (!boundary_detect(&kind, status))
			return false;
		put_string(own, "boundary", boundary_name(kind));
	}
	protect = member_is(own, "boundary", "bwrap") ? home_settings(wrapper, binding, status)
						      : json_array();
	if (!protect)
		return false;
	json_array_extend(protect, get(request, "protect"));
	json_array_extend(writable, get(request, "writable"));
	put(own, "protect", protect);
	return boundary_open(
	    boundary, child->cwd, is_read_only(request, child), writable, own, status);
}

static json_t *
call_wrapper(const struct call *call, const json_t *request, struct observer *observer,
    struct status *status)
{
	const json_t *binding = get(request, "binding");
	const char *prompt_file = get_string(request, "promptFile");
	const char *out = get_string(request, "stdoutFile"),
		   *err = get_string(request, "stderrFile");
	bool is_probe = member_is(request, "seatName", "probe"), ran;
	double timeout = fmin(
	    get_number(binding, "timeout", USUAL_TIMEOUT), is_probe ? PROBE_TIMEOUT : INFINITY);
	json_auto_t *argv = command_of(call, binding, status);
	json_auto_t *result = json_pack("{ss sn sn sn sn sn sn}", "kind", "result", "outcome",
	    "exitCode", "timedOut", "failureClass", "resetAt", "costUsd");
	auto_free char *cwd = argv ? real_folder(get_string_or(request, "cwd", "."), status) : NULL;
	auto_buf struct buf prompt = { 0 };
	struct boundary boundary = { 0 };
	struct child child = { argv, NULL, cwd, &prompt, out, equal(out, err) ? out : err,
		get_number(request, "timeout", timeout),
		get_number(request, "graceSeconds", GRACE_SECONDS), &boundary, observer };

	if (!cwd || (prompt_file && !file_read(prompt_file, REQUEST_LIMIT, &prompt, status)))
		return NULL;
	if (is_probe && !prompt_file)
		buf_puts(&prompt, PROBE_PROMPT);
	parking_start_clock(request);
	ran = open_boundary(&boundary, request, &child, status);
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

json_t *
dispatch(const struct call *call, const json_t *request, struct observer *observer,
    struct status *status)
{
	json_auto_t *own = json_copy((json_t *)request);
	auto_free char *empty_folder = NULL;
	json_t *result;

	if (!cost_left(request, NULL))
		return bad_input(
		    status, "maxCost leaves nothing to spend: raise it, or make no call");
	if (member_is(request, "seatName", "probe") && !get(request, "cwd")) {
		if (!(empty_folder = make_scratch(status)))
			return NULL;
		put_string(own, "cwd", empty_folder);
	}
	result = call_wrapper(call, own, observer, status);
	if (empty_folder)
		remove_tree(empty_folder);
	return result;
}
